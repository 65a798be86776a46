at: 2026-12-25T10:50:12.617Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Created
digest: 7c22000fb776ae3f8aa7231fe90abf51b5027b1ce65fa0c67b27b7af07bd8ec6
state:
  name: lending-library
  version: 1
  digest: 57a849ae81dbb626c0eab82468fbc2604cd66d0cefa64d6b95c292065eaa0554
instruction: |
  Please charge the fines for March 2025. Add a row to `fines` for each loan that was returned late in that month, unpaid and charged on 2025-04-01. The amount is the days late times the daily fine for the member's type, up to that type's cap.

  Do not add a fine for a loan that already has one in `fines`, or where the amount is zero.

  Do not change anything else.
files:
  description.md: 0066bbf5e15188ed4e5e56d21a56b05d2dd7b0295a46b9b315921f21c227b281
  solution.yaml: f8fcd9ae99824f50f603dc0c2f1b3bee0d105523ef0be7e750a641197f386fea
