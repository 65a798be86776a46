at: 2026-12-31T09:41:07.778Z
by:
  kind: person
  name: Taskwright (model-written)
reason: "Add a dependent step: file the remaining invoices by what the bank exports show"
digest: d86c0d1c9fdf256d60132a38e2355e4b4f0b87230b00d7a26a5a9b45c3647a06
state:
  name: bakery-office
  version: 1
  digest: 1b23d2ad3ff56dd1049bf280f25c2b7ee617a0f44a06c428c0d85c0cae1fe8dc
instruction: |
  Please file the invoices in `inbox`, keeping their file names.

  1. Where we got the same invoice twice, move the file with the longer name to `finance/duplicates`.
  2. Look each remaining invoice up in the exports in `finance/bank`. `finance/suppliers.csv` has the suppliers' names at the bank. A credit note counts against the invoice that it names, and a payment that the bank returned is no payment.
  3. Move each invoice that is paid in full to `finance/paid/YYYY-MM`, by the month of its last payment, together with its credit note if it has one.

  Leave everything else as it is.
files:
  description.md: 73946f965612158c4158601ea807fa0b22a056ca23aa5b1c2988fcd700105788
  expected.json: f86e7e767a588da3d4ab6bbdde435f71090b1d68e10375035dada8bf4bb8a53e
  requirements.yaml: 5941520cf977b08e1c93e7f54a7f39c7025f6b67d371d0ca49d6f8cbfd6f241e
  solution.yaml: 45e15c09836955a7e2139222e92cc6b90e67ca21fd11cf340012fcd2bd4941be
  verify.py: d9aa8c84dee112115c48ba2a0777a4e0e2ea45f928962a5d6f7577941fd0b12d
