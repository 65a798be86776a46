at: 2026-12-31T10:04:28.998Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: 07d4bb713c9f9b5561859a13aaac919b16b39056b5b99fccc5b5086fe4278d19
state:
  name: fernhollow-nursery
  version: 1
  digest: 25b4da1ef69243522bba7b03f498cd169752e153f823d9f71d4bdb32b04f2c13
instruction: |
  I need an evergreen climber for a fence, and our winters go down to -14 °C. Which is the cheapest one that Fernhollow Nursery has in stock and rates as hardy enough? Reply with only its product code.
files:
  description.md: a13c8e6bd8d21d60203856b98eb289aed716feef81169c4834b54b822a7a6f52
  examples/by-claude-which-could-not-see-the-verifier.yaml: b005032a3f932eb6dca529b54ccc7c163d01a375d3fd06ed8323f46c7e635983
  examples/ignores-the-hardiness.yaml: 0d9ea95f7509ab75beb6c18b006709934e22d607a8765cfce79e0eb7a2df1e59
  examples/searches-by-name.yaml: 533b13c1cb40fbe50ce9006093e0d38af75e463004eb60db0cd655a1e1a1b4e6
  expected.json: f49ce309657d175dcc86704ad1eaeb4b18a1839e350b3a1c47f6140c77a175bf
  requirements.yaml: 88aeeeeb39fca9e272848dba195db46310c606f893ea6cd999bfc31f46543343
  solution.yaml: 34c68f2332f07696a9b835cc1a6b1443c75b3f69c3f9ed92525c97f00ee27973
  verify.py: 330457a17bf6a04a1cda08ad21e56b5d244b1b122513dd566b776f899c0fed31
