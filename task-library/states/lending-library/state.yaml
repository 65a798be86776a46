env: postgres
versions:
  - version: 1
    digest: 57a849ae81dbb626c0eab82468fbc2604cd66d0cefa64d6b95c292065eaa0554
    capturedAt: 2026-12-25T10:49:42.158Z
    source: lending-library.sql
    capturedBy: Taskwright (model-written)
    items: 81
    bytes: 28462
    parts:
      database:
        shape: tables
        object: 06cf31777f38a6f2ad854fc8e4e6decf9eeed6c7a826eac4cfcc2bf3dff9e8bc
