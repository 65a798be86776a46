title: File the invoices
category: finance
tags:
  - cross-referencing
  - file organisation
author: Taskwright (model-written)
difficulty: hard
createdAt: 2026-12-25
state:
  name: bakery-office
  version: 1
  digest: 1b23d2ad3ff56dd1049bf280f25c2b7ee617a0f44a06c428c0d85c0cae1fe8dc
