at: 2026-12-25T06:20:29.846Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Edited
digest: c7fdbf08104e5790b7048602f89cd4a99bed022415126089363f6e8968bd2272
state:
  name: bakery-office
  version: 1
  digest: 1b23d2ad3ff56dd1049bf280f25c2b7ee617a0f44a06c428c0d85c0cae1fe8dc
instruction: |
  One of our suppliers has changed a product; their notice is in `inbox`.

  Update the allergen line of every recipe card in `kitchen/recipes` that this affects, following our conventions for the cards. Change nothing else on them, and leave all other files as they are.
files:
  description.md: fefcfa6d252c307014ed0555c04cf66f081f797dbb07e386c245da766f0bf878
  solution.yaml: 96cfa97e4ac34ed9b16a4c4af2025a0faf0a33d15b329d2c246eba07cbff7e2a
