at: 2026-12-25T07:19:37.712Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Edited
digest: cbb6cdcd7c61841bc801b0230606b70f48c65587ebaec0fb6598dcc86699c1b4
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
  expected.json: e654a2733908137decfdb759838166eeb40d8ae7560dd28f3ca4c2fadf1a919d
  solution.yaml: 342e6afceb95acc8167c10d326650a54a6dbf6338b534b452ad3969216d88bf0
  verify.py: 846db34581819c423d94620761ce91a272ad33be24cc2cc7cf452f71b5bf1875
