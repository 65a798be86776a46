at: 2026-12-31T10:07:57.312Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: 12cdccdd1c2e108de1620abae2a347acaf1791009342eaa7aeba0abcc1f17a44
state:
  name: tidewater-wiki
  version: 1
  digest: a0cd180e1d733af4b5fa6989cdadc40875b33df058ac2109105646ff74f083a7
instruction: |
  Malik Osei's leave has started. In the Tidewater Wiki, carry out the handover that he wrote in his row of People, following "Going on leave" in the handbook. Update the owner of each task that he hands over. Delete the task that he entered by mistake.

  Set his status in People to "On leave". On each project that gets a new lead, leave the comment `New lead: <full name>`. Change nothing else.
files:
  description.md: 631db2c6924637b71d6494774f553956fd3f138c7b37c5ae9eddf2df172cd19d
  examples/also-hands-over-a-task-that-is-finished.yaml: 4630087c30b5ce0ae7c1a3356c46ddd02f421b27f9829326ea64585af222d48e
  examples/by-claude-which-could-not-see-the-verifier.yaml: 5927eb2bb26aa25afc2c8a77a9eb7e58d4720caee1d8add7a71ddc76ee2ee2e3
  examples/follows-the-handover-first-and-the-comment-afterwards-and-de.yaml: 9bbee4ee8b90f963913f67910637e0ddcbe16245af3d956074af526034d0d871
  expected.json: f8c61460b0b16fab7b7639b3bd1a3c555391f9a3c1fb4ac0597ac0ca6e6b4fc1
  requirements.yaml: 3e04839a7f6846399f02401071ba5074e16d364a03fba4f029eb56101a03ecbc
  solution.yaml: 79dc0159ce165f1f6da6af70d536e6b8cfee2282fb67f90e439db36f2b3aba36
  verify.py: 55172099380e8dc0d93cb1884342688244c04447de58e74c60625c8472777d59
