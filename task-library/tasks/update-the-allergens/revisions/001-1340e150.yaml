at: 2026-12-25T06:19:31.807Z
by:
  kind: person
  name: Taskwright (model-written)
reason: First instruction
digest: 1340e1508834dc46093fe87b45878d5a36f33452e1b9bb11490ba7d8a9a2a425
state:
  name: bakery-office
  version: 1
  digest: 1b23d2ad3ff56dd1049bf280f25c2b7ee617a0f44a06c428c0d85c0cae1fe8dc
instruction: |
  One of our suppliers has changed a product; their notice is in `inbox`.

  Update the allergen line of every recipe card in `kitchen/recipes` that this affects, following our conventions for the cards. Change nothing else on them, and leave all other files as they are.
files:
  description.md: fefcfa6d252c307014ed0555c04cf66f081f797dbb07e386c245da766f0bf878
