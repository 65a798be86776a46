at: 2026-12-31T09:44:11.813Z
by:
  kind: person
  name: Taskwright (model-written)
reason: An easy first instruction
digest: d56aaba14ac95d4deb4c0b1e4a913eaaa837e212d9ae8c1d963b26077eddfa63
state:
  name: garden-office
  version: 2
  digest: ebd7b18c97ff05ceb8a9e387134222feec47252a44e09c524afe4074f1f927a4
instruction: |
  Move my budget review of 10 March 2026 to 15:30 on the following day, keeping its length. Change nothing else.
files:
  description.md: f59cffdffd9801a02b835a4034914488ddde1f620ec4030ca990ff5c2881f260
  expected.json: 63922eec0523d8d97c822002022fa16518cd2f5effa568294903f8d90f92f467
  requirements.yaml: d78d3df637ec9e19e590bfd1e30c17e6aed02d791455334a0cf7c45ced0e42ad
  solution.yaml: 10a9e00a8c3cda5e2df3b2405e30fcb95d19307fe16b95db1de554702df46bab
  verify.py: c604486b3f711f78fae231943bc3b006f8baf92f3ff306f2dc7b1d5bf574f573
