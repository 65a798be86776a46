at: 2026-12-25T06:17:47.594Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Edited
digest: 8221cc586854ccc5604e20f4a51ba64010bc713b66bc28eb3b88f5021aee0de6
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
  solution.yaml: 7976b65da15fd4b8af8887ccda3aa0195590580e462f56c90170918d7e7fb415
