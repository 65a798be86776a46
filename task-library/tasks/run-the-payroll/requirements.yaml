next: 5
requirements:
  - id: R1
    text: Please run the payroll for period 3.
  - id: R2
    text: The timesheets are in `staff`, and the current handbook has the pay rules.
  - id: R3
    text: Write the result to `staff/payroll/period-3.csv`, with the same columns, number format and row order as the file for period 2.
  - id: R4
    text: Do not change the timesheets, or anything else.
