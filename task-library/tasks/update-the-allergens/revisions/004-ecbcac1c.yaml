at: 2026-12-25T07:19:41.928Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Edited
digest: ecbcac1c8bbcd4cd54d4426312857b7bdfabd0ca12f5d8d7c72da305eed23d03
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
  expected.json: 4b0783e1cf6da7934ca16f27ecba1126130e4f328c25c48a3994595497524559
  solution.yaml: 96cfa97e4ac34ed9b16a4c4af2025a0faf0a33d15b329d2c246eba07cbff7e2a
  verify.py: 1032a6fde523384e3f890b9a9b70e08f9dc2d6b51ec17ab8a17f9be2120403e8
