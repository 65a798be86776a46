title: List the books to order
category: stock
tags:
  - reporting
  - aggregation
author: Taskwright (model-written)
difficulty: easy
createdAt: 2026-12-25
state:
  name: lending-library
  version: 1
  digest: 57a849ae81dbb626c0eab82468fbc2604cd66d0cefa64d6b95c292065eaa0554
