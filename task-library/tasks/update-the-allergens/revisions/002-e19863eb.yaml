at: 2026-12-31T10:06:47.135Z
by:
  kind: person
  name: Taskwright (model-written)
reason: "Enlarge the input: every card that uses the mix, also by way of another card"
digest: e19863eb6991309143a23e44a59bfa385efd8d575a44493a42ac5380bc7e918f
state:
  name: bakery-office
  version: 1
  digest: 1b23d2ad3ff56dd1049bf280f25c2b7ee617a0f44a06c428c0d85c0cae1fe8dc
instruction: |
  Our five-seed mix now has sesame in it.

  Update the allergen line of every recipe card in `kitchen/recipes` that this affects, following our conventions for the cards. Change nothing else on them, and leave all other files as they are.
files:
  description.md: 5cfa6d89155bdce36cd5b3839c1d10fb760a46b89cea7b4fd8badaaedf78d134
  expected.json: 3662b92e4401e9eaae7db2766d28c8dae9d4f32608d83af20ae12a97d98f544f
  requirements.yaml: 47f0987d000af4f8813432c46d4b3e92b54b02e3eb899f200e2b9cf1380123d9
  solution.yaml: 96cfa97e4ac34ed9b16a4c4af2025a0faf0a33d15b329d2c246eba07cbff7e2a
  verify.py: 02004f425237e8a2595d11fe36236d0e5e637998986d921631ba6b5bc2bc2a58
