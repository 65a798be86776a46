at: 2026-12-31T09:44:51.236Z
by:
  kind: person
  name: Taskwright (model-written)
reason: "Make information harder to find: the new time is in a direct message, which a second one corrects"
digest: c7ada57a45d02ea694027a718b56d8e859199a7ef6703f17e77c2ad289955541
state:
  name: garden-office
  version: 2
  digest: ebd7b18c97ff05ceb8a9e387134222feec47252a44e09c524afe4074f1f927a4
instruction: |
  Layne Stamm has asked me in a direct message to move our next budget review. Move that event to the time that Layne asked for last. Change nothing else.
files:
  description.md: c7c9aac9d7e5f850633f0c0a9b4811b064d6be969ddb75936cc7e1fd27ec5841
  expected.json: 949bca7e9b3b592a7b538d2336c2a160f0e87f60fa39f579f514fb7dd5e72e9e
  requirements.yaml: 5d2f73f0d6342e09caa6dae91685a3f9fe8422240a976c118b24430d34730e59
  solution.yaml: 4dba6cdf96015f5fa68698297b4bf26ebded300848664896c5e42cd0ebd2d7a8
  verify.py: de88a0a11a28c15e6597d9f5ec982e04a5a1eb6336770230419299066c833264
