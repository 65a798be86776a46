at: 2026-12-31T10:21:11.737Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: e576b64ac9c40764852b8e9e8dfc1a782ac36178e30d2fe8ac67ff6ded9a7974
state:
  name: tidewater-wiki
  version: 1
  digest: a0cd180e1d733af4b5fa6989cdadc40875b33df058ac2109105646ff74f083a7
instruction: |
  In the Tidewater Wiki, file the unticked action items of the weekly of 10 March 2025 in the Tasks database, as "Tracking work" in the handbook describes. If a comment on the notes corrects an item, file it as corrected, but leave its wording in the notes as it is.

  Tick each item that you have dealt with. One item is struck through because we decided against it: delete it from the notes, and do not file it. Change nothing else.
files:
  description.md: 61dbddab523990363e00a8d153d03a285c43a25557b875d4de9140ddd2fd51ba
  examples/by-claude-which-could-not-see-the-verifier.yaml: fda9a00ba863baa2abcdf93e07b00db6d8f067a86be3130e0b4a056bdc1034df
  examples/fills-the-rows-in-afterwards-and-writes-the-items-again-with.yaml: bec5ddfef6876bafc9767b72539d8c3f38301f9c7e5e28339488671cab48be26
  examples/misses-the-comment-that-gives-the-payment-keys-to-yuki.yaml: ffbe04cbe73b4ea9aea98c01d68776a20837851c58ea3aafc184c419faf0ef31
  expected.json: 8dde6ce7a1dc826e947d191f546a15ebe0d8f44cacd533d3b4fd8723383b0828
  requirements.yaml: 58fb7a0ece6516e2ba6eec64a0830fc4910c7f04b26da941a97cdcebd50c14ae
  solution.yaml: 7cb7e26efc71a0c19ac6a17b889fa00564297a44c86b7f090b1a856623f28385
  verify.py: a4e7b1ed728a4d03fc5c54ea1d2cab5defd7fa6926016a546de31eb0c307245b
