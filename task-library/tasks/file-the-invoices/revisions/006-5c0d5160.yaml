at: 2026-12-25T07:19:37.758Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Drafted the verifier from the solution
digest: 5c0d5160932ec50e5064a1e77c52483582817926d0f3a8b3ba6e8db92d023923
state:
  name: bakery-office
  version: 1
  digest: 1b23d2ad3ff56dd1049bf280f25c2b7ee617a0f44a06c428c0d85c0cae1fe8dc
instruction: |
  It is the end of March and the invoices in `inbox` have piled up. Please file them the way we always do; the rules are written down somewhere in `finance`.

  Then list the invoices that are still not paid in full in a new file, `finance/unpaid.csv`:

  - The header is `invoice,supplier,outstanding`.
  - Give the invoice number as it is printed, and the supplier as it is named in the first column of our supplier list.
  - `outstanding` is what we still owe, with two decimals and no currency sign.
  - Sort the rows from the largest amount to the smallest.

  Leave everything else as it is.
files:
  description.md: 135444e1f5b10815bfec1594ffd58607c125b8efbbd5a6887cf20c1da5a9dc7a
  examples/returned-payment.yaml: 0eabcb8a9a062df525c7137355da0327975e4ded176048ee7215a315be2d294e
  expected.json: f7d2d97978bc00e583db197f3a2d043eaf5103233e1166e07f3b993964f8fb5f
  solution.yaml: 342e6afceb95acc8167c10d326650a54a6dbf6338b534b452ad3969216d88bf0
  verify.py: c3e89b8991750491c5b1f18e494ca6048384ebaacced6ae07c7704e7a295d987
  requirements.yaml: 256023e9e21e7d8a04a6c76cac4b6f8c4feac446aff2680960ca94b89ed0b61a
