at: 2026-12-31T10:08:12.666Z
by:
  kind: person
  name: Taskwright (model-written)
reason: "Make information harder to find: the change is in a supplier's notice"
digest: e45bb5e32f5906746eb96201ee3467d6b69c74097faef845c258c2a8e0a6a888
state:
  name: bakery-office
  version: 1
  digest: 1b23d2ad3ff56dd1049bf280f25c2b7ee617a0f44a06c428c0d85c0cae1fe8dc
instruction: |
  One of our suppliers has changed a product; their notice is in `inbox`.

  Update the allergen line of every recipe card in `kitchen/recipes` that this affects, following our conventions for the cards. Change nothing else on them, and leave all other files as they are.
files:
  description.md: fefcfa6d252c307014ed0555c04cf66f081f797dbb07e386c245da766f0bf878
  examples/by-claude-which-could-not-see-the-verifier.yaml: c45a31e1291641aad566dcf03a112b653959763751a60ed526a31b657fd13583
  examples/edits-in-place.yaml: 5c658cfa842607f91c1410f70d873b56aa01ec91bd3a56b2741fac60deb02b5e
  examples/misses-the-topping.yaml: ddd2a7e063d58130ed31902e5930d108c97e80f4e04ba63d359a03cef413f5bd
  expected.json: 3662b92e4401e9eaae7db2766d28c8dae9d4f32608d83af20ae12a97d98f544f
  requirements.yaml: 41a5208d8efb6226fae6c5c3fa9485c15e2e45242c3f66e7c932cb22144de616
  solution.yaml: 96cfa97e4ac34ed9b16a4c4af2025a0faf0a33d15b329d2c246eba07cbff7e2a
  verify.py: 02004f425237e8a2595d11fe36236d0e5e637998986d921631ba6b5bc2bc2a58
