title: Charge the late fines
category: circulation
tags:
  - calculation
  - cross-referencing
author: Taskwright (model-written)
difficulty: medium
createdAt: 2026-12-25
state:
  name: lending-library
  version: 1
  digest: 57a849ae81dbb626c0eab82468fbc2604cd66d0cefa64d6b95c292065eaa0554
