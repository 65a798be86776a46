next: 6
requirements:
  - id: R1
    text: Please charge the fines for March 2025.
  - id: R2
    text: Add a row to `fines` for each loan that was returned late in that month, unpaid and charged on 2025-04-01.
  - id: R3
    text: The amount is the days late times the daily fine for the member's type, up to that type's cap.
  - id: R4
    text: Do not add a fine for a loan that already has one in `fines`, or where the amount is zero.
  - id: R5
    text: Do not change anything else.
