at: 2026-12-25T10:51:10.510Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Created
digest: ad73fdbda563cea04993b7b31d041c0e29221d63e02c4ac9031b4217cf5626b0
state:
  name: lending-library
  version: 1
  digest: 57a849ae81dbb626c0eab82468fbc2604cd66d0cefa64d6b95c292065eaa0554
instruction: |
  Some people were registered more than once. Two records are the same person if they have the same date of birth and the same email address, apart from its case and any spaces around it. A record with no address matches nothing.

  For each such person, delete every record in `members` but the one that joined first. Move the `loans` and `holds` of the deleted records to the one that is kept.

  Do not change anything else.
files:
  description.md: 415fb583803f22f83f3033a90765df755f24ed5d23bf46dfabe0b342432b1e63
  solution.yaml: e2ef5d7f3811d8703f0c764e654a50bcc6714ebf67cf64739bdd4c5cade6e2e4
