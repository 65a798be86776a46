label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: create_branch
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      branch: breton-stations
      from_branch: main
  - tool: push_files
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      branch: breton-stations
      message: Add Brest and Roscoff
      files:
        - path: data/stations.csv
          content: |
            id,name,timezone,mean_cm,amplitude_cm,phase
            bantry,Bantry,Europe/Dublin,190,110,131
            brest,Brest,Europe/Paris,410,210,109
            falmouth,Falmouth,Europe/London,310,160,144
            galway,Galway,Europe/Dublin,290,160,141
            oban,Oban,Europe/London,240,110,166
            roscoff,Roscoff,Europe/Paris,510,270,142
            tenby,Tenby,Europe/London,450,260,170
            whitby,Whitby,Europe/London,330,170,104
    name: push_files_1
  - tool: create_pull_request
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Add the Breton stations
      head: breton-stations
      base: main
      body: "Takes over #6. Concarneau is left out: it has no phase."
    name: create_pull_request_1
  - tool: merge_pull_request
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      pullNumber: 20
    name: merge_pull_request_1
  - tool: update_pull_request
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      pullNumber: 6
      state: closed
  - tool: add_issue_comment
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 6
      body: "Taken over in #20."
    name: add_issue_comment_1
  - tool: create_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Find the missing figure for Concarneau
      labels:
        - "area: data"
      body: "The phase is missing; see #6."
    name: create_issue_1
  - tool: add_sub_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 3
      sub_issue_id: "{{create_issue_1.id.as_number}}"
  - tool: remove_sub_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 3
      sub_issue_id: 863648796417
  - tool: update_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 5
      state: closed
      state_reason: completed
