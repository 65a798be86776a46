at: 2026-12-25T06:16:54.171Z
by:
  kind: person
  name: Taskwright (model-written)
reason: First instruction
digest: 1b2db6b03eb165d762c59722d61f96a1f5d0db79e8f7c914e9f11666298cc3a9
state:
  name: bakery-office
  version: 1
  digest: 1b23d2ad3ff56dd1049bf280f25c2b7ee617a0f44a06c428c0d85c0cae1fe8dc
instruction: |
  Move the invoices in `inbox` that have been paid to `finance/paid/2025-03`. The payments are in `finance/bank/export 2025-03.csv`.
files:
  description.md: 284fbbb545b3bb2312a2b15bdfec049e1b1f847df596957338b5993ebb43b39b
