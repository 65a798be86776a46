next: 4
requirements:
  - id: R1
    text: One of our suppliers has changed a product; their notice is in `inbox`.
  - id: R2
    text: Update the allergen line of every recipe card in `kitchen/recipes` that this affects, following our conventions for the cards.
  - id: R3
    text: Change nothing else on them, and leave all other files as they are.
