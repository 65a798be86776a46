label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: merge_pull_request
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      pullNumber: 10
    name: merge_pull_request_1
  - tool: merge_pull_request
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      pullNumber: 11
    name: merge_pull_request_2
  - tool: update_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 12
      milestone: 3
  - tool: update_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 9
      milestone: 3
  - tool: create_branch
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      branch: release/0.4.0
      from_branch: main
  - tool: push_files
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      branch: release/0.4.0
      message: Release 0.4.0
      files:
        - path: CHANGELOG.md
          content: |
            # Changelog

            ## 0.4.0

            - Keep heights in whole centimetres
            - List the known stations when one is not found
            - Show names with accents properly on Windows

            ## 0.3.0

            - Add Galway and Tenby
            - Use the exact period

            ## 0.2.0

            - Show times in the station's own zone

            ## 0.1.0

            - Print the tides of one day
        - path: pyproject.toml
          content: |
            [project]
            name = "tidetable"
            version = "0.4.0"
            requires-python = ">=3.10"

            [project.scripts]
            tidetable = "tidetable.cli:main"
        - path: tidetable/__init__.py
          content: |
            __version__ = "0.4.0"
    name: push_files_1
  - tool: delete_file
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      path: changes/centimetres.txt
      branch: release/0.4.0
      message: Remove changes/centimetres.txt
    name: delete_file_1
  - tool: delete_file
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      path: changes/unknown-station.txt
      branch: release/0.4.0
      message: Remove changes/unknown-station.txt
    name: delete_file_2
  - tool: delete_file
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      path: changes/utf-8.txt
      branch: release/0.4.0
      message: Remove changes/utf-8.txt
    name: delete_file_3
  - tool: create_pull_request
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Release 0.4.0
      head: release/0.4.0
      base: main
    name: create_pull_request_1
  - tool: update_pull_request
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      pullNumber: 20
      reviewers:
        - mira-okafor
