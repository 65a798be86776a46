at: 2026-12-31T09:42:57.768Z
by:
  kind: person
  name: Taskwright (model-written)
reason: "Widen the operations: create a report of what is still owed"
digest: 12dd0d5b955d730883ca990997281af8f2b6e381b570800e7d3ec30d181e0ee2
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
  examples/by-claude-which-could-not-see-the-verifier.yaml: fb525430ab840e5b29b8d40aee0a5d05bb8197268ff3704d883203284c9d4b9a
  examples/returned-payment.yaml: 0eabcb8a9a062df525c7137355da0327975e4ded176048ee7215a315be2d294e
  expected.json: d301e2462e959a9769632d7cd891dfd3132811a784bf20baa337d6db2fe99998
  requirements.yaml: 256023e9e21e7d8a04a6c76cac4b6f8c4feac446aff2680960ca94b89ed0b61a
  solution.yaml: 342e6afceb95acc8167c10d326650a54a6dbf6338b534b452ad3969216d88bf0
  verify.py: c61ea9908058c4a9b520853e00b610ac71963d1eaa7292754d50e03203ae6458
