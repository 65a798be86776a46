at: 2026-12-31T10:20:38.568Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: e2b2f58293ffa7390f97db3c1d4d9d74dd7df81497df9fe1e8abeaaa0db2945e
state:
  name: tidetable
  version: 1
  digest: 16d0633bdcf00330976c3d8256ae1765acf993dccbbb7be6c72065f7283dafd5
instruction: |
  The issue about the range at Bantry has been settled in its comments. Correct `data/stations.csv` with the figure that was settled on, directly on `main`.

  Then close the issue, and add a comment to it that gives your commit's SHA.

  The other small harbours may be wrong too. For each other station whose amplitude is under 2 m, create an issue titled `Check the amplitude at <name>`. Label it with only the area of the Bantry issue, and assign it to that area's maintainer in `MAINTAINERS.md`.

  Do not change anything else.
files:
  description.md: 1336f34b58e5f5ab363faea322b1e93629047303f9893e747d6e3f5606212ee3
  examples/by-claude-which-could-not-see-the-verifier.yaml: 7eb0707dd46e317db1b1d0de40ec5a04c0137c52455baebac3775724fb307e04
  examples/opens-the-issues-first-pushes-the-file-and-closes-before-it-.yaml: 0c47aa0a556b24bfc0d492ee5d7fe5fa425bab7ed6e5b6d1ed2e8c3ea2ab2f00
  examples/takes-the-figure-for-spring-tides.yaml: 188955f1f2f270a73ae75b17b4b2be44268294861d10a62bac3513d081866f45
  expected.json: 5c7a4336dfc270953ee12f76eb69ce3fda4a608bd30eb2c198685dff2100beaf
  requirements.yaml: 7454e654b6411282d2817c034c161ba713bc31fcba657f25cf34c490eb5707b5
  solution.yaml: eda4fe78ca0ab0c9dccbe6f3d36b9d53a41cb45e7da215e8b8009b32938ac09f
  verify.py: b8820eacfe71a3c3b6b030b1317a416a23fe2c5a176c682613b1c67fef20983c
