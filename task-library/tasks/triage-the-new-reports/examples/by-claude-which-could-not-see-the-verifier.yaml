label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: update_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 15
      labels:
        - duplicate
      state: closed
      state_reason: duplicate
      duplicate_of: 7
  - tool: add_issue_comment
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 15
      body: "Duplicate of #7"
    name: add_issue_comment_1
  - tool: update_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 17
      labels:
        - needs info
  - tool: add_issue_comment
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 17
      body: Which version of tidetable is this about?
    name: add_issue_comment_2
  - tool: update_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 16
      labels:
        - bug
        - "area: model"
      assignees:
        - mira-okafor
  - tool: update_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 18
      labels:
        - bug
        - "area: cli"
      assignees:
        - jlindqvist
