at: 2026-12-25T06:19:12.655Z
by:
  kind: person
  name: Taskwright (model-written)
reason: First instruction
digest: 7892d9e141d4cb22f32241a504136a47ed23126c01c865990e1c1545e939d55f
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
