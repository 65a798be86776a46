at: 2026-12-25T07:19:41.945Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Drafted the verifier from the solution
digest: 9021989f76f6c79f594fd662bb542bf5c51da9311e32bcb7a3d6b8ea9e492401
state:
  name: bakery-office
  version: 1
  digest: 1b23d2ad3ff56dd1049bf280f25c2b7ee617a0f44a06c428c0d85c0cae1fe8dc
instruction: |
  One of our suppliers has changed a product; their notice is in `inbox`.

  Update the allergen line of every recipe card in `kitchen/recipes` that this affects, following our conventions for the cards. Change nothing else on them, and leave all other files as they are.
files:
  description.md: fefcfa6d252c307014ed0555c04cf66f081f797dbb07e386c245da766f0bf878
  examples/edits-in-place.yaml: 5c658cfa842607f91c1410f70d873b56aa01ec91bd3a56b2741fac60deb02b5e
  examples/misses-the-topping.yaml: ddd2a7e063d58130ed31902e5930d108c97e80f4e04ba63d359a03cef413f5bd
  expected.json: fcc13543c67c3d56701a18de58d7ff3e37900c9da3f04f76dc7b7f98cc57acba
  solution.yaml: 96cfa97e4ac34ed9b16a4c4af2025a0faf0a33d15b329d2c246eba07cbff7e2a
  verify.py: fb88f08239a007aadc34709b570ffe5082257a1750cac9cbebe4c7e824ba86d6
  requirements.yaml: 41a5208d8efb6226fae6c5c3fa9485c15e2e45242c3f66e7c932cb22144de616
