at: 2026-12-31T09:37:12.404Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: fe68fdf22376ed0c54c0501f92f73d5d9589c89ab78a82984969b0a44f6226ac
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
  examples/by-claude-which-could-not-see-the-verifier.yaml: 2686dab99e8a544101b516574df6f894e109eb39bb0fe6da6fef34b57f8698be
  expected.json: 83e73f818f18f8c2f9b0cb28597b016930afd3e05a56af2f166994eb83d9a2e7
  requirements.yaml: efba740970db8d2f959b38c59e5f9fd52cdb4e7a25843eaa6ccd6dfc74b0419c
  solution.yaml: ac7dc708f6c2193f87ea260fbc46289649746907a27f5fa5d0a3ca138ced7da7
  solve.py: ea34227667980d65dc1033146740e835b8265d4700d34d072da90bace930a4bc
  verify.py: 43b98ad42ebe4e4326241bd525f88500335b5f508600ae45cf6a85d53fdb6f18
