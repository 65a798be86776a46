at: 2026-12-31T10:21:06.585Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: 5ff865b1356bd65a81cf052a74590692cd0647d5a576b202919f2bb504b11d2a
state:
  name: garden-office
  version: 2
  digest: ebd7b18c97ff05ceb8a9e387134222feec47252a44e09c524afe4074f1f927a4
instruction: |
  Our volunteer coordinator is leaving. Carry out the handover by the checklist that is pinned in #people-and-rotas, where Bell has also said who takes over and when.

  Update the attendees as the checklist says, only in those of my events that the leaver is invited to, and except where the leaver has asked me for something else in a direct message. Add the newcomer to the channels that the checklist names. Update each topic that it covers, keeping the rest of its wording.

  Finally, post `Welcome, <full name>!` for the newcomer in #volunteers. Change nothing else.
files:
  checkpoints.yaml: c4d3a989cffa76019fc38580c7da5d34998ef0a08ea4d5eb51a91c02b8026dbc
  description.md: 569769dfe98e3c0a37c7acf0631d0a3db6d4bbce886a72c34500abb58e17a0a6
  examples/by-claude-which-could-not-see-the-verifier.yaml: d0dc0e68cce3542126a3bce3ad076cd8789c443d386dac3de9e890436b5ba63c
  examples/misses-the-exception-and-adds-to-the-private-channel.yaml: 3fa90f768d83acd35445e855d402a92608f869eec37e3ab3581607a574b92356
  examples/starts-with-the-channels-and-removes-before-it-invites.yaml: a8addac0d0349272106726561d1a5d14e4d8f05328cf5360cc9132e2bec32f98
  expected.json: ff39129da3e436ad621123df8a73d20d24452cd639e740e47474f75ed4a6a599
  requirements.yaml: b9e4527aeb40a904796719b571d7c30dbf3e5f6f65b5002d08ecc9d16585adda
  solution.yaml: 4fbbeb93ed808e67cd597e2f762a9d8e8dcafcea86ed6b1c1a80bc0d1ad44b68
  verify.py: bdd7ba475a5865137f010ffbd35661e773c3bd8648bb959ad2a92de4c9e0f279
