at: 2026-12-31T10:03:08.112Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: db0519627770a9c12ae9224af06092c638d4869692fca35001f822d6ff774ceb
state:
  name: tidewater-wiki
  version: 1
  digest: a0cd180e1d733af4b5fa6989cdadc40875b33df058ac2109105646ff74f083a7
instruction: |
  Wallet passes has shipped. Close that project in the Tidewater Wiki, following every step of "Closing a project" in the handbook.

  Title its wrap-up "Wrap-up: Wallet passes". Use the same kinds of block as the last wrap-up, with a first line that reads `Days spent: <number>`, and each task's name as plain text. Every task that you move counts as carried over. Change nothing else.
files:
  description.md: 88746cb2f9419690eba7ec5ec4bcf660afbf7e3d03e0a6b5256a47b20e992753
  examples/by-claude-which-could-not-see-the-verifier.yaml: aa422eade3f369b9d5ed17c1d36ebc7ce88dd5d61b69d7e3b494f08c087dabce
  examples/moves-the-tasks-from-the-side-of-the-projects-and-fills-the-.yaml: c685de7f3c5f90627861ddbab63aee64f34819e1013420b0e37269d03dba1de2
  examples/reads-the-days-before-the-dropped-and-open-tasks-are-gone.yaml: 9d40c67612e62c70dd02a32468f5436a69a26d82835503291fba2b72892de6ba
  expected.json: 8f77c6948babf649722b3e58130c31898633544188e41b8e7ccb06ac4fb24d5c
  requirements.yaml: 3988fa8984ae331a066783d6e703d0576c320e6bb53ce9d0188a1c237e8426b0
  solution.yaml: 3882054f1f919a7811d055b5aee40f2cf61ad0283203a8ef785edfe26a59e0dd
  verify.py: d476fd5bc0313225c63e7f25226eaf2e3955d62b1152cdbe7bf4172497d206ae
