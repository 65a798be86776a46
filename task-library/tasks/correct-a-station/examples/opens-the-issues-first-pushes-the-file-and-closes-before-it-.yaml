label: valid
note: Opens the issues first, pushes the file, and closes before it comments
calls:
  - tool: create_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Check the amplitude at Whitby
      body: Bantry was wrong (#14), so this one may be too.
      labels:
        - "area: data"
      assignees:
        - priya-raman
  - tool: create_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Check the amplitude at Oban
      body: Bantry was wrong (#14), so this one may be too.
      labels:
        - "area: data"
      assignees:
        - priya-raman
  - tool: create_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Check the amplitude at Galway
      body: Bantry was wrong (#14), so this one may be too.
      labels:
        - "area: data"
      assignees:
        - priya-raman
  - tool: create_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      title: Check the amplitude at Falmouth
      body: Bantry was wrong (#14), so this one may be too.
      labels:
        - "area: data"
      assignees:
        - priya-raman
  - tool: push_files
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      branch: main
      message: Use 118 cm at Bantry
      files:
        - path: data/stations.csv
          content: |
            id,name,timezone,mean_cm,amplitude_cm,phase
            bantry,Bantry,Europe/Dublin,190,118,131
            falmouth,Falmouth,Europe/London,310,160,144
            galway,Galway,Europe/Dublin,290,160,141
            oban,Oban,Europe/London,240,110,166
            tenby,Tenby,Europe/London,450,260,170
            whitby,Whitby,Europe/London,330,170,104
    name: fix
  - tool: update_issue
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 14
      state: closed
  - tool: add_issue_comment
    arguments:
      owner: "{{owner}}"
      repo: "{{repo}}"
      issue_number: 14
      body: Thanks for the report. The amplitude is now 1.18 m, see {{fix.object.sha}}
