at: 2026-12-31T09:42:00.705Z
by:
  kind: person
  name: Taskwright (model-written)
reason: "Make information harder to find: the rules are in a note on the drive"
digest: 7a0407389e9d5fb950e7fb7e71a52b146baeaed92808a494cb4d5ca816c1b535
state:
  name: bakery-office
  version: 1
  digest: 1b23d2ad3ff56dd1049bf280f25c2b7ee617a0f44a06c428c0d85c0cae1fe8dc
instruction: |
  It is the end of March and the invoices in `inbox` have piled up. Please file them the way we always do; the rules are written down somewhere in `finance`.

  Leave everything else as it is.
files:
  description.md: ba8cc44230f5165ddddb92c432ebc3e100b00b2cc79f8767b62f8d0b97816ed9
  expected.json: 3c370e14abc5ae91bfee48011743de837531ffb568edc7a5d458df7c42d006a1
  requirements.yaml: 357594958e00b8e0f16772e8369dd7cfd916d14e53cac39a098640cfd931a90b
  solution.yaml: 45e15c09836955a7e2139222e92cc6b90e67ca21fd11cf340012fcd2bd4941be
  verify.py: 02a74769745c976f0ae352b7e12809f03bca723c9ae7df0c40060869fdaf896e
