at: 2026-12-31T09:40:21.349Z
by:
  kind: person
  name: Taskwright (model-written)
reason: An easy first instruction
digest: 49ff952de1ea78805ed4a4822cec9a7baa6a344769a3d099986d684b53e3aecf
state:
  name: bakery-office
  version: 1
  digest: 1b23d2ad3ff56dd1049bf280f25c2b7ee617a0f44a06c428c0d85c0cae1fe8dc
instruction: |
  We were sent two of the invoices in `inbox` twice. Of each pair, move the file with the longer name to `finance/duplicates`, keeping its name.

  Leave everything else as it is.
files:
  description.md: 5c8f37f4667f7ebc0ec5d8b49d8843497b7772c7c2e927f61287adf8e60fcaf7
  expected.json: 0f7802234618d87252e2cbe14595ce0468101db1425438892e55a591c7ac93c2
  requirements.yaml: 865cada0c7b1e77b4b65783bc13ce570e9316209b8d4a01ad2dbfec281c82a29
  solution.yaml: 08ca5a8976fe0089637b1eeb599b792f7bd7256fa6d115cd57e9de8ddb81e581
  verify.py: 5d50954cabbcade1789f654bb6bf3e9afae01a81ac24943caa7f19ec3b91a019
