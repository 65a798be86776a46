- tool: write_file
  arguments:
    path: "{{root}}/kitchen/recipes/crunchy-topping.md"
    content: |
      # Crunchy topping

      Makes 1 batch.

      ## Ingredients

      - 300 g five-seed mix
      - 100 g oats
      - 30 ml soy sauce

      ## Method

      Toss, and toast at 150 °C for 10 minutes. Keeps for a week.

      Allergens: gluten, sesame, soya
- tool: write_file
  arguments:
    path: "{{root}}/kitchen/recipes/granola-bars.md"
    content: |
      # Granola bars

      Makes 40 bars.

      ## Ingredients

      - 1.5 kg oats
      - 500 g butter
      - 450 g honey
      - 400 g Five Seed Mix
      - 300 g sultanas

      ## Method

      Melt, stir, press hard into trays, and bake at 160 °C for 30 minutes.

      Allergens: gluten, milk, sesame, sulphites
- tool: write_file
  arguments:
    path: "{{root}}/kitchen/recipes/harvest-soup-rolls.md"
    content: |
      # Harvest soup rolls

      Makes 60 rolls.

      ## Ingredients

      - 3 kg strong white flour
      - 1.9 l water
      - 200 g butter
      - 1 batch crunchy topping (see its card)

      ## Method

      Shape, wet the tops, press into the topping, and bake at 220 °C for 14 minutes.

      Allergens: gluten, milk, sesame, soya
- tool: write_file
  arguments:
    path: "{{root}}/kitchen/recipes/seeded-rye.md"
    content: |
      # Seeded rye

      Makes 10 tins.

      ## Ingredients

      - 4 kg dark rye flour
      - 1.5 kg starter
      - 900 g five-seed mix
      - 3.4 l water
      - 90 g salt

      ## Method

      Soak the seeds overnight. Mix to a paste, tin, and bake at 220 °C for an hour. Do not slice until the next day.

      Allergens: gluten, sesame
