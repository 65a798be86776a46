label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: create_directory
    arguments:
      path: "{{root}}/finance/paid/2025-03"
  - tool: move_file
    arguments:
      source: "{{root}}/inbox/Fwd eggs feb.txt"
      destination: "{{root}}/finance/duplicates/Fwd eggs feb.txt"
  - tool: move_file
    arguments:
      source: "{{root}}/inbox/HM-20477 (1).txt"
      destination: "{{root}}/finance/duplicates/HM-20477 (1).txt"
  - tool: move_file
    arguments:
      source: "{{root}}/inbox/fernbrook 7790.txt"
      destination: "{{root}}/finance/paid/2025-02/fernbrook 7790.txt"
  - tool: move_file
    arguments:
      source: "{{root}}/inbox/HM-20477.txt"
      destination: "{{root}}/finance/paid/2025-03/HM-20477.txt"
  - tool: move_file
    arguments:
      source: "{{root}}/inbox/eggs feb.txt"
      destination: "{{root}}/finance/paid/2025-03/eggs feb.txt"
  - tool: move_file
    arguments:
      source: "{{root}}/inbox/oven repair.txt"
      destination: "{{root}}/finance/paid/2025-03/oven repair.txt"
  - tool: move_file
    arguments:
      source: "{{root}}/inbox/scan0041.txt"
      destination: "{{root}}/finance/paid/2025-03/scan0041.txt"
  - tool: move_file
    arguments:
      source: "{{root}}/inbox/scan0044.txt"
      destination: "{{root}}/finance/paid/2025-03/scan0044.txt"
  - tool: write_file
    arguments:
      path: "{{root}}/finance/unpaid.csv"
      content: |
        invoice,supplier,outstanding
        HM-20519,Hollin Mill Flour,846.20
        7841,Fernbrook Dairy,563.50
        TG-146,Two Gates Eggs,291.40
        OO-9915,Orchard & Oak Wholefoods,204.20
