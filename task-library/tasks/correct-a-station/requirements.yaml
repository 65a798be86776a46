next: 8
requirements:
  - id: R1
    text: The issue about the range at Bantry has been settled in its comments.
  - id: R2
    text: Correct `data/stations.csv` with the figure that was settled on, directly on `main`.
  - id: R3
    text: Then close the issue, and add a comment to it that gives your commit's SHA.
  - id: R4
    text: The other small harbours may be wrong too.
  - id: R5
    text: For each other station whose amplitude is under 2 m, create an issue titled `Check the amplitude at <name>`.
  - id: R6
    text: Label it with only the area of the Bantry issue, and assign it to that area's maintainer in `MAINTAINERS.md`.
  - id: R7
    text: Do not change anything else.
