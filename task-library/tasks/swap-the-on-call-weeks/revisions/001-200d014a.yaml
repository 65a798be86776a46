at: 2026-12-31T09:52:00.142Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: 200d014a3736e6ad44c0eeab8da8c3eb0bed253bc66a498431a1dec512ec6821
state:
  name: tidewater-wiki
  version: 1
  digest: a0cd180e1d733af4b5fa6989cdadc40875b33df058ac2109105646ff74f083a7
instruction: |
  People have asked for swaps in the comments of the "On call" page, in the handbook of the Tidewater Wiki.

  Update the table under "Rota" with the swaps that were agreed, using full names as its other cells do. Then delete the warning that says the rota is out of date. Change nothing else.
files:
  description.md: c9b52664d31d221220b27977891b5e7168fc561ed5d820942b4026e1725ce192
  examples/also-makes-the-swap-that-was-refused.yaml: 5875d7615827322f4bd5d7d07e78aeae6b96f485c774b4d3cd0383b751cd995f
  examples/by-claude-which-could-not-see-the-verifier.yaml: d710c3eb5a3576ee282b1e38cf536a4b3dc6bd13c2f3c664fa57ef61dd0e2300
  examples/deletes-the-two-rows-and-makes-them-again.yaml: 4f8d64baab0f5c36a443c8b6a3286958903e7b1389553894204f0cf7b37dcd03
  expected.json: d9e5f30cabcc637ae8f1d118b3d04200fb05250221d6215f8c8ab98e513f5cb8
  requirements.yaml: 2923f1949c67fbf4302fc1101898f9fadf242413d233c059e834c305c58cd056
  solution.yaml: 641f3c44f528266edf1cd77fd0202b4541494634296e58138cbfd5080f7406d4
  verify.py: 4545edebb4434f1595e75192c6657f6ac114234f021c5cf030ab8a46952d785c
