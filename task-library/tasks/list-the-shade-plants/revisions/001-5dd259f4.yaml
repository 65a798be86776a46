at: 2026-12-31T10:03:59.107Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: 5dd259f4d96d2fce35d4a8d9350942db584dbdbcab568306fef9b37f6e42f623
state:
  name: fernhollow-nursery
  version: 1
  digest: 25b4da1ef69243522bba7b03f498cd169752e153f823d9f71d4bdb32b04f2c13
instruction: |
  Our yard gets no sun, and the puppy chews everything. Which plants does Fernhollow Nursery have in stock that are for full shade and safe for pets? Reply with a Markdown table that has the columns Name and Price, sorted from the cheapest to the dearest.
files:
  description.md: a91723f87f7d01fc9889338cec342686406802afb6b1af9147b568ece9c4ad38
  examples/by-claude-which-could-not-see-the-verifier.yaml: 2c8e734dbf84f70c202eaa2915106403b11ca80eb7328d2140243de6db42f362
  examples/reads-the-list-with-a-script.yaml: 50205a96ed2a342a0e16163b98211eba6e093da070d941ffd6bc903a895da2be
  examples/stops-at-the-first-page.yaml: c8053f482310908bc7798503d0e75617e50360248fb9e67a669b0295978d6f90
  expected.json: ac162eaf2410395509d530fa0a43b6b71016ff54be09858fba6edc099a58ec92
  requirements.yaml: 046b98b52c9d88e4e07794cb2beba9708b47c0c28e227ae9b7754084b0fbaa2e
  solution.yaml: a6607269e23e86443c7088535400923ef297f2e8bb872a6318a5877725b5be36
  verify.py: c712eeb16fded09a03d6068f0b900541cf8803aba42f92905e64303a6bfebfd4
