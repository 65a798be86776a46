at: 2026-12-25T06:19:23.385Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Edited
digest: d93ea4400e83d4547eadb8b00ce5b82532db5d9d9e62de41bd7137f3dac7a4d1
state:
  name: bakery-office
  version: 1
  digest: 1b23d2ad3ff56dd1049bf280f25c2b7ee617a0f44a06c428c0d85c0cae1fe8dc
instruction: |
  Please run the payroll for period 3. The timesheets are in `staff`, and the current handbook has the pay rules.

  Write the result to `staff/payroll/period-3.csv`, with the same columns, number format and row order as the file for period 2.

  Do not change the timesheets, or anything else.
files:
  description.md: 37d61a9b147c8e5bb13b13acaf02b9953c14db30c68e3b37b8df4f0a77f74572
  solution.yaml: ac7dc708f6c2193f87ea260fbc46289649746907a27f5fa5d0a3ca138ced7da7
  solve.py: ea34227667980d65dc1033146740e835b8265d4700d34d072da90bace930a4bc
