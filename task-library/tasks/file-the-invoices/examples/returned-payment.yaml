label: wrong
note: Files the invoice whose payment the bank returned
diff:
  files:
    - type: file-moved
      from: inbox/fernbrook 7841.txt
      path: finance/paid/2025-03/fernbrook 7841.txt
    - type: file-edited
      path: finance/unpaid.csv
      text: |
        invoice,supplier,outstanding
        HM-20519,Hollin Mill Flour,846.20
        TG-146,Two Gates Eggs,291.40
        OO-9915,Orchard & Oak Wholefoods,204.20
