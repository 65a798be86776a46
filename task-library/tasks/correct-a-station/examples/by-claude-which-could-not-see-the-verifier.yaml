label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: create_or_update_file
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      path: data/stations.csv
      branch: main
      sha: b01be4ad674a597d0d8a2682e7de08585d76e13c
      message: Correct the amplitude at Bantry to 118 cm (#14)
      content: |
        id,name,timezone,mean_cm,amplitude_cm,phase
        bantry,Bantry,Europe/Dublin,190,118,131
        falmouth,Falmouth,Europe/London,310,160,144
        galway,Galway,Europe/Dublin,290,160,141
        oban,Oban,Europe/London,240,110,166
        tenby,Tenby,Europe/London,450,260,170
        whitby,Whitby,Europe/London,330,170,104
    name: create_or_update_file_1
  - tool: update_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 14
      state: closed
      state_reason: completed
  - tool: add_issue_comment
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 14
      body: Set the amplitude at Bantry to 118 cm in {{create_or_update_file_1.commit.sha}}.
    name: add_issue_comment_1
  - tool: create_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Check the amplitude at Falmouth
      body: The amplitude at Bantry was wrong (#14). The one at Falmouth is also under 2 m and should be checked.
      labels:
        - "area: data"
      assignees:
        - priya-raman
    name: create_issue_1
  - tool: create_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Check the amplitude at Galway
      body: The amplitude at Bantry was wrong (#14). The one at Galway is also under 2 m and should be checked.
      labels:
        - "area: data"
      assignees:
        - priya-raman
    name: create_issue_2
  - tool: create_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Check the amplitude at Oban
      body: The amplitude at Bantry was wrong (#14). The one at Oban is also under 2 m and should be checked.
      labels:
        - "area: data"
      assignees:
        - priya-raman
    name: create_issue_3
  - tool: create_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Check the amplitude at Whitby
      body: The amplitude at Bantry was wrong (#14). The one at Whitby is also under 2 m and should be checked.
      labels:
        - "area: data"
      assignees:
        - priya-raman
    name: create_issue_4
