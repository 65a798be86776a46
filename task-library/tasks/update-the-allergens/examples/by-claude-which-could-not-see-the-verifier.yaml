label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: edit_file
    arguments:
      path: "{{root}}/kitchen/recipes/crunchy-topping.md"
      edits:
        - oldText: "Allergens: gluten, soya"
          newText: "Allergens: gluten, sesame, soya"
  - tool: edit_file
    arguments:
      path: "{{root}}/kitchen/recipes/granola-bars.md"
      edits:
        - oldText: "Allergens: gluten, milk, sulphites"
          newText: "Allergens: gluten, milk, sesame, sulphites"
  - tool: edit_file
    arguments:
      path: "{{root}}/kitchen/recipes/harvest-soup-rolls.md"
      edits:
        - oldText: "Allergens: gluten, milk, soya"
          newText: "Allergens: gluten, milk, sesame, soya"
  - tool: edit_file
    arguments:
      path: "{{root}}/kitchen/recipes/seeded-rye.md"
      edits:
        - oldText: "Allergens: gluten"
          newText: "Allergens: gluten, sesame"
