title: Move the budget review
category: scheduling
tags:
  - calendar
  - chat
author: Taskwright (model-written)
difficulty: medium
createdAt: 2026-12-31
state:
  name: garden-office
  version: 2
  digest: ebd7b18c97ff05ceb8a9e387134222feec47252a44e09c524afe4074f1f927a4
