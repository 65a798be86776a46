at: 2026-12-25T10:50:36.323Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Created
digest: ff79f728f39be67509ceafb1c724b293288cba33644390736f974d587cca55ac
state:
  name: lending-library
  version: 1
  digest: 57a849ae81dbb626c0eab82468fbc2604cd66d0cefa64d6b95c292065eaa0554
instruction: |
  Volunteers are going to check returned books in. Create a role `volunteer` that cannot log in, and make `petra` and `sam` members of it.

  Let `volunteer` read `books`, `copies` and `loans`, and only the columns `id`, `card_number` and `name` of `members`. Let `volunteer` update only `returned` in `loans` and `status` in `copies`.

  Revoke every privilege that was granted directly to `sam`, who helped out last year.

  Do not change anything else.
files:
  description.md: f81114fd8cd9ab311193b3fb48ecae180903a1555032ec5150cf5d023cdcd3aa
  solution.yaml: d8016e15d6bf6b9896c7e697e306f807351915dcd409551bf5fe83ab4d8793a4
