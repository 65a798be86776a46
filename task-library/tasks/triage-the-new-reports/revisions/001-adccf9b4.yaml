at: 2026-12-31T09:43:53.776Z
by:
  kind: person
  name: Taskwright (model-written)
reason: An easy first instruction
digest: adccf9b43c99036b5df82f7292d0fbb26a9e70d77185eca6ed764d55bc7b6187
state:
  name: tidetable
  version: 1
  digest: 16d0633bdcf00330976c3d8256ae1765acf993dccbbb7be6c72065f7283dafd5
instruction: |
  Please triage the open issue about high water at neaps. Label it with `bug` and its area, in place of `needs triage`. Assign it to that area's maintainer. The areas are in `MAINTAINERS.md`.

  Do not change anything else.
files:
  description.md: 469b4492148050076c9d1b2d0ec3847498de9d0d7ebb7257e88dc62e00710ef6
  expected.json: 08d4776b2f53bf956dd0659046bc88fc267fb732cf4eb782c09d9d07dc8ae045
  requirements.yaml: 37bdc6681c5c4ada2c403aff75fe9338458e5ddc1ca766a50e90abbcfe837400
  solution.yaml: 038b7481cc01836b250e23150520a9a4deb0c3d823255a9237d358e5ced5fbb3
  verify.py: fbee0850fd70ec5193e7474d0d3db2f200794baa7c81b654eefcb1a151b690d4
