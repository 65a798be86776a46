at: 2026-12-31T10:20:58.493Z
by:
  kind: person
  name: Taskwright (model-written)
reason: "Widen the operations: invite two people, create an event and delete one"
digest: 7bf5a8340296d24def05fcfdcfdbeb80aa4319d22a288546de738177a1a332b4
state:
  name: garden-office
  version: 2
  digest: ebd7b18c97ff05ceb8a9e387134222feec47252a44e09c524afe4074f1f927a4
instruction: |
  Layne Stamm has asked me in a direct message to move our next budget review. Move that event to the time that Layne asked for last. Invite the director and the marketing lead to it.

  We will not need another, so delete each budget review that comes after it. Create an event called "Budget prep" in my Work calendar, for the half hour before the moved review, with the same location and nobody invited.

  Then send Layne the direct message `Moved to <HH:MM>`, with the review's new start on the 24-hour clock, as a new message and not in a thread. Change nothing else.
files:
  checkpoints.yaml: 18457cfa86abf509bee49a1a7ea035e995160b8a752d16ade3d164a4b1cf6f8e
  description.md: 262eedc31c691e88685a8afc64727fb5f295a4174cae6c9c32424a8fc62a0571
  examples/by-claude-which-could-not-see-the-verifier.yaml: e0e69dc12a32921d46953d1d4ae1dec96aaf261e971e969141f0b534ca068412
  examples/deletes-the-past-review-in-place-of-the-later-one.yaml: 7e2a1f5c0ed4bac8312da117d887bc4259bb67af8ab30cbff264b929cf1d3e3d
  examples/misses-the-correction.yaml: 2636d390b6c81954f3e3fea3fc761ee19985e57593133098c25810a86794cbff
  examples/posts-in-the-conversation-first-and-moves-one-end-at-a-time.yaml: 245f581d4b0e5b1c4e5f340255dd654e4c496f0079ed8c99cbe4d4c9ba434185
  expected.json: addfb46b58c923c0a52f1252376897e0e2a4334d134fff9716f3cb2f26170e21
  requirements.yaml: 8db69eda7e826ecd07b84316ee15524c9d00d7d28c729687038fdde9b8fe6ab9
  solution.yaml: 285ee0cd01e2ff3f2edd266573d1f41a99c9041dfb4397d145b6476ef866bd71
  verify.py: 18319e1c33d7151074923972873dc030734e7a0c72f47572007e98a6f0e80333
