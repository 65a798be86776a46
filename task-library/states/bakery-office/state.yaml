env: filesystem
versions:
  - version: 1
    digest: 1b23d2ad3ff56dd1049bf280f25c2b7ee617a0f44a06c428c0d85c0cae1fe8dc
    capturedAt: 2026-12-25T06:16:35.775Z
    source: bakery-office
    capturedBy: Taskwright (model-written)
    items: 62
    bytes: 86838
    parts:
      files:
        shape: files
        object: 44fa2aa9ae97ba81f41449cc4d66f3d71bdfa92b25bb2bb07ec9a37d8a214354
