at: 2026-12-31T10:04:20.957Z
by:
  kind: person
  name: Taskwright (model-written)
reason: An easy first instruction
digest: b785e593fb9eff1970277d36849cceaa1cd673a2ba1005fb32c81e194beca93f
state:
  name: bakery-office
  version: 1
  digest: 1b23d2ad3ff56dd1049bf280f25c2b7ee617a0f44a06c428c0d85c0cae1fe8dc
instruction: |
  Our five-seed mix now has sesame in it. Update the allergen line of the seeded rye card in `kitchen/recipes`, following our conventions for the cards. Change nothing else on it, and leave all other files as they are.
files:
  description.md: c92859fa7873fdd3949e7e21ffb523fdbfd80b73d003123372daf0f766e6b849
  expected.json: 1b8e0a5ed536eaead125e5df07b9a5b05299620f756697fb7be684bff5a5488f
  requirements.yaml: 2e5a77f374f03a29a66888536cdd73557bd9ae46b58838c9568644421770324d
  solution.yaml: dc83d1efb6b36017b18439e081bb3c741f3ddee10116c3a8b82d9c38c2d4ef43
  verify.py: 835f259609e300c1610c2aa6e39c32ddc0fdb7429261532773c112b9e576101d
