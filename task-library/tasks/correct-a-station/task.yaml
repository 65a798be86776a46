title: Correct a station
category: maintenance
tags:
  - issues
  - commits
author: Taskwright (model-written)
difficulty: medium
createdAt: 2026-12-31
state:
  name: tidetable
  version: 1
  digest: 16d0633bdcf00330976c3d8256ae1765acf993dccbbb7be6c72065f7283dafd5
