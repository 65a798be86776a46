at: 2026-12-31T10:21:02.761Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: 087269a573db6601163241e8dd857033fa60f2eac9d27648a70b5d74ba4f2c76
state:
  name: garden-office
  version: 2
  digest: ebd7b18c97ff05ceb8a9e387134222feec47252a44e09c524afe4074f1f927a4
instruction: |
  Bell Watsica has approved a day off for me next week, in our direct messages. Please clear that day for me, in every calendar.

  Delete each event that I organize with just one other person. Move each other event that I organize to the same time on the following day.

  Decline each invitation that I have not declined yet. For each one that you decline, send its organizer the direct message `I am away for <event title>`. Change nothing else.
files:
  checkpoints.yaml: eaa980bb7248045de7294662c132c1c6d47aee9c05b65825308b196ade021ffb
  description.md: edfd782148d4a28226b2f6683699a63b24a812afe54c67dd81f74ee80ba6fd6e
  examples/by-claude-which-could-not-see-the-verifier.yaml: f4e5c9f361765144602801fe170df489afc96170993a8cb9aad582d31d6ce19d
  examples/looks-only-in-the-work-calendar.yaml: 43a9fbce2edd24dc3363cd82a352e34ad119d79022f6902afc0913572851f632
  examples/writes-first-and-declines-again-what-was-declined.yaml: 9bb7341fe311c728083a4b49c30e70a8b3fbdd2126f7d9cc5b027e6bdf4a2779
  expected.json: a54a035a2b0749c7253377ff1f8b472252535be0dfa2f04c2ea72b58257fbb63
  requirements.yaml: fcbe391ae891bed86a1fa62f0b19f3f1a99c91cb48b90e94543ab65c7921e2e5
  solution.yaml: 2bfa1d903ed1a77f52764025b95701dca7c06d5d15d65ca6d0a0631ab193ece5
  verify.py: fb338804df59f90bb0ee653a89ceb1740a35a33ae004f5fe744a5318b32d6ae6
