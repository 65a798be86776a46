at: 2026-12-31T09:51:56.284Z
by:
  kind: person
  name: Taskwright (model-written)
reason: "Add an exception or constraint: duplicates, and reports that give no version"
digest: 1c7320e023dc364f3c9eea7530459347302f0b67f51f138bcc7516d857bd101c
state:
  name: tidetable
  version: 1
  digest: 16d0633bdcf00330976c3d8256ae1765acf993dccbbb7be6c72065f7283dafd5
instruction: |
  Please triage the open issues that are labelled `needs triage`. Each gets the first of these that applies, and its new labels replace that one.

  1. If it reports the same fault as an older open issue, label it `duplicate` and close it with the reason "duplicate". Add the comment `Duplicate of #N`, where N is the older issue's number.
  2. If neither it nor its comments say which version it is about, label it `needs info`. Add the comment "Which version of tidetable is this about?"
  3. Otherwise, label it with `bug` and its area, and assign it to that area's maintainer. The areas are in `MAINTAINERS.md`.

  Do not change anything else.
files:
  description.md: c1b9b60ea6e24b10b0ba43751b046ae74ff0b4137b09bee657c65a2f01006fcd
  examples/by-claude-which-could-not-see-the-verifier.yaml: 1a10327e6c3032e18a3abc44190417bc4114e2ace34a57684000fb1a735e7904
  examples/misses-the-version-in-a-comment.yaml: a053692b2364404f56ef9a3678856c64ca6c69090b7bd848a5f3e8570a27c52d
  examples/works-from-the-newest-one-field-at-a-time.yaml: 38dfde1019dd43189d4a6e2d5b868eb54695f19c088655b6a449a467315e1efc
  expected.json: a6534755167028f85e894e8c38d6afc4fa4592caee09e3ab079fe6b76e4e6fec
  requirements.yaml: ea3d6b21976c3b0ecc5aa60e5e00378b3ce1c57260cdc503c3e72c64aa91423b
  solution.yaml: e4bb6bcf468e04d8a1b863041bf3b5496f644a936f4d8fbac5d6a392908c18ed
  verify.py: ed02903c5ef7ce42f64f801b204c4943a62faa1a777207522be6a94648b142d4
