at: 2026-12-25T06:17:09.074Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Hide the rules and the bank export, and add a report of what is still owed
digest: 49b72c09b0672795a787e904719f10ca7d44dc8bd7ad35ab93db49395516660d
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
