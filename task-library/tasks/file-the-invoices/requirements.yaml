next: 9
requirements:
  - id: R1
    text: It is the end of March and the invoices in `inbox` have piled up.
  - id: R2
    text: Please file them the way we always do; the rules are written down somewhere in `finance`.
  - id: R3
    text: "Then list the invoices that are still not paid in full in a new file, `finance/unpaid.csv`:"
  - id: R4
    text: The header is `invoice,supplier,outstanding`.
  - id: R5
    text: Give the invoice number as it is printed, and the supplier as it is named in the first column of our supplier list.
  - id: R6
    text: "`outstanding` is what we still owe, with two decimals and no currency sign."
  - id: R7
    text: Sort the rows from the largest amount to the smallest.
  - id: R8
    text: Leave everything else as it is.
