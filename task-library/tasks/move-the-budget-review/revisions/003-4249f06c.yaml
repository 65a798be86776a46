at: 2026-12-31T09:45:22.104Z
by:
  kind: person
  name: Taskwright (model-written)
reason: "Add a dependent step: tell Layne the new start"
digest: 4249f06c9dc2eee4fa160ccda8a957e6b9adca6e85ba3381c21ad1807b6c4a91
state:
  name: garden-office
  version: 2
  digest: ebd7b18c97ff05ceb8a9e387134222feec47252a44e09c524afe4074f1f927a4
instruction: |
  Layne Stamm has asked me in a direct message to move our next budget review. Move that event to the time that Layne asked for last. Then send Layne the direct message `Moved to <HH:MM>`, with its new start on the 24-hour clock, as a new message and not in a thread. Change nothing else.
files:
  description.md: 95c808c390713fac239f8001c92fddb266d6042212c5b3a553d35eaae44d61d0
  expected.json: fea63dffe4bd4d37658beef0d2c9ea26c31ae11458d0c4cb8894c0b21bccf455
  requirements.yaml: 2545dfb125084dbe94fe729ad0e711434be9b88cc339a4ca91c93928399ddd41
  solution.yaml: 97161d7f422e6a8e28b10308a4c61cac403700f9064c97aa572b141a7dd5fc39
  verify.py: 43ab973d3176c4fd70bb99302d72b1ed6a431b951bb65c02303cdd0ff7800385
