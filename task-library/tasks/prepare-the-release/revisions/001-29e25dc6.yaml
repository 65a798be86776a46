at: 2026-12-31T09:40:41.502Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: 29e25dc659b5b8e5a29fb54dedbf7f8fdf39886e38b960b3adb2f35bdfb1e4dd
state:
  name: tidetable
  version: 1
  digest: 16d0633bdcf00330976c3d8256ae1765acf993dccbbb7be6c72065f7283dafd5
instruction: |
  It is time for release 0.4.0.

  Merge each open pull request in the milestone 0.4.0 that is ready. One is ready if someone has approved it, and no reviewer's latest review asks for changes. Move any other to the milestone 0.5.0, together with the issue that it fixes.

  Then create the branch `release/0.4.0`, and make the changes on it that `CONTRIBUTING.md` lists for a release. Create its pull request, ask mira-okafor to review it, and leave it open.

  Do not change anything else.
files:
  description.md: 8be1a9ca8d7f942c8273a80f0ef332d22d8b30f5dae2fac89f589d6fd1490f53
  examples/by-claude-which-could-not-see-the-verifier.yaml: a78d9f57f7c7e7257ae5b0d8cd3f98c9f2ccdbbc2fabe15cbb59ddff62726124
  examples/merges-what-one-of-two-reviewers-approved.yaml: 902dc1347627be07141a2740fceb197acd4e51a12bc6f6f5dba9a5690e8ad74b
  examples/updates-a-branch-first-and-squashes.yaml: dff389b407a040831751c601ff2af7c44c72e872c87f48f028739b5a69579474
  expected.json: f6724a3565062b5374dbdd9adb3dadab2a19a63e5bb9187000998a5e3004683c
  requirements.yaml: 306d0fa293e96af991de7f04c16b4f080c667de402a6b815ba1cba6b61d00858
  solution.yaml: 24756fcd84f8acd3b519d98a6e9302a8dd4062e4620e091ab18a6aed1c15033f
  verify.py: cb60026fe548c179c0aa85757d35782530bf4f6991256b9edea31eed526951ed
