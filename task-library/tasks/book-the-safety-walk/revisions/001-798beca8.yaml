at: 2026-12-31T09:39:11.994Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: 798beca88acd2b4ce1a53d899d9993f8f0c017d03cabe365162e3c30ca0051f4
state:
  name: garden-office
  version: 2
  digest: ebd7b18c97ff05ceb8a9e387134222feec47252a44e09c524afe4074f1f927a4
instruction: |
  Domenic Paucek has asked for a safety walk in #orchid-festival, and I said that I would arrange it and come along.

  Create an event called "Safety walk" in my Work calendar, with "Glasshouse" as its location. Invite Domenic and everyone who still wants to come, going by the reactions to that message and the replies in its thread. Give the event the length that Domenic asks for, and the earliest start within the given hours at which all of us are free.

  Then reply in the thread of Domenic's message with `Booked for <HH:MM>`, giving the start on the 24-hour clock. Change nothing else.
files:
  checkpoints.yaml: 8672403f4fc1e132163bef14325b3fdbb94730bde72100389383fad606136fe3
  description.md: 69b7d04032014e9aac122678ff8865ad994aaeb001357958d4820068370994fb
  examples/by-claude-which-could-not-see-the-verifier.yaml: b3d45cd0d8ad598de9e1497b82bb77c78ba920b0ad306786b156bbfdaa955765
  examples/goes-by-the-reactions-alone.yaml: 2b91bf0cbd6f411cb7bcc72e8c9cc3b093b44a89e612633bd3165681dceccc2e
  examples/replies-first-and-invites-people-one-by-one.yaml: 1f4bc70f84f51b69c79116456ee4658a447a98e6b96a09434e6b8a1703eee618
  expected.json: 6e932a3322d9fc2f628f0686783f1e6309d13af314211db671b767c11e733e3a
  requirements.yaml: 3808f3fe48452be9c0a322b7b954b0be9d98bffdd330b2a54c97f4bd51f12371
  solution.yaml: febb15a7a604f76b67aab5caeed12cbeb2021b1b56759e3e8ffd17a1b389db22
  verify.py: 773e3d5a611a9409cd68cb78561d32619f357bdbe2203f6668125297ee02e83e
