label: wrong
note: Takes the figure for spring tides
calls:
  - tool: create_or_update_file
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      branch: main
      path: data/stations.csv
      content: |
        id,name,timezone,mean_cm,amplitude_cm,phase
        bantry,Bantry,Europe/Dublin,190,125,131
        falmouth,Falmouth,Europe/London,310,160,144
        galway,Galway,Europe/Dublin,290,160,141
        oban,Oban,Europe/London,240,110,166
        tenby,Tenby,Europe/London,450,260,170
        whitby,Whitby,Europe/London,330,170,104
      sha: b01be4ad674a597d0d8a2682e7de08585d76e13c
      message: Correct Bantry's amplitude
    name: fix
  - tool: add_issue_comment
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 14
      body: Corrected in {{fix.commit.sha}}.
  - tool: update_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 14
      state: closed
  - tool: create_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Check the amplitude at Falmouth
      labels:
        - "area: data"
      assignees:
        - priya-raman
  - tool: create_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Check the amplitude at Galway
      labels:
        - "area: data"
      assignees:
        - priya-raman
  - tool: create_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Check the amplitude at Oban
      labels:
        - "area: data"
      assignees:
        - priya-raman
  - tool: create_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Check the amplitude at Whitby
      labels:
        - "area: data"
      assignees:
        - priya-raman
