at: 2026-12-31T09:52:59.436Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: 44a26b7708c4870de6520fbf79dd603a667b9f68b0fd77351702e50d31d23793
state:
  name: lending-library
  version: 1
  digest: 57a849ae81dbb626c0eab82468fbc2604cd66d0cefa64d6b95c292065eaa0554
instruction: |
  Please charge the fines for March 2025. Add a row to `fines` for each loan that was returned late in that month, unpaid and charged on 2025-04-01. The amount is the days late times the daily fine for the member's type, up to that type's cap.

  Do not add a fine for a loan that already has one in `fines`, or where the amount is zero.

  Do not change anything else.
files:
  description.md: 0066bbf5e15188ed4e5e56d21a56b05d2dd7b0295a46b9b315921f21c227b281
  examples/adds-the-same-fines-in-another-order-so-that-they-get-other-.yaml: 1041e77be2a99f7c5054dad497b935d045da11a8acc92e487c50894f5f07cd6c
  examples/by-claude-which-could-not-see-the-verifier.yaml: 927165536230de9d049adb588561f6a9c279e6fe1485e1340c86f4b339111412
  examples/charges-again-the-members-who-paid-at-the-desk.yaml: eeb1fea75ca2388ec2fe8d03667801cb14916add1f36a64539637d09c4696d78
  expected.json: 4f360f687547bf918e72ec8ff0ee137d3e067255b6be53cafd144d0987e52a72
  requirements.yaml: 42c459a58087981a723f09baca820919adf9ae58040473eca1b65f82c4ca81ec
  solution.yaml: f8fcd9ae99824f50f603dc0c2f1b3bee0d105523ef0be7e750a641197f386fea
  verify.py: a0877747316e654adbcbbf6e4048756ab1f06b9b680de1318cfbd44ca9ac7488
