at: 2026-12-31T10:03:57.641Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: 4359c9cdd89d9ce517b86915c119d1351ec57f6fb240eac12a64bd2332ada1e4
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
  examples/by-claude-which-could-not-see-the-verifier.yaml: 0699b7beb2ee231ec2e6f550ff72eeaf7d72be0098501dd989edff5a949dae3d
  examples/looks-the-duplicates-up-and-then-names-them.yaml: c91c4d865bebbfdfd55c12c0ab6c0f22371f6bd4f651d1736af0fdb1e0514bc4
  examples/moves-only-the-loans-so-that-the-holds-are-deleted-with-thei.yaml: d7ff968fc4b9fb86d3dac7b3699041cbf43f93ae772bba331195da7a5116150b
  expected.json: e89934908429cad414b1b87a43a5b3001eaa34ae42dc3148fb9706d9f60ff158
  requirements.yaml: 8c98c42619774f0e614c04df01fd54043e1aa22c246d34110ec8644bdc160a43
  solution.yaml: e2ef5d7f3811d8703f0c764e654a50bcc6714ebf67cf64739bdd4c5cade6e2e4
  verify.py: 5ee95670a6bca2180a063b0b923cabc724efc95f1df13c5dee92ff5da586bc71
