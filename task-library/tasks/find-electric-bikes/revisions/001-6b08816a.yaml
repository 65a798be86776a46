at: 2026-12-31T09:38:06.282Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: 6b08816aec7866e2d5968d7acd41e95a7daa305d4ae3a7147c38c3d282d95192
state:
  name: saltmere-bikes
  version: 1
  digest: e4cec25ff83472b51e43652d9e29a55b3d24430920e674c232cda89a0b0bf84d
instruction: |
  A tour group in Saltmere's Old Town wants to hire electric bikes right now. Which open station in that district has the most of them? If there is a tie, take the first by name.

  Tell me the station, how many electric bikes it has, and how many bikes of any kind are at the district's open stations in total. Name no other station.
files:
  description.md: ffbcdabd54fdf610517b808ec4029573cc65836a87c3015fa2369df320fb1646
  examples/by-claude-which-could-not-see-the-verifier.yaml: b0a81994f99a890323c00bfe62a3b2cbb78be880944b5abdecf5211b1c5df1b6
  examples/counts-first-and-answers-in-a-list.yaml: a4b2784c8795372581a41102ac196e72a90c205963c7cea9a72445c61cc2789f
  examples/counts-the-closed-station-too.yaml: 5ba4f0d8e7a372ef2aff0a6e6887a6c75f85627f2f319f80817a031a7716b25f
  expected.json: b86491dea79fe74f912100ceba0bd4134abfabcdbf697375420ab7ce0bc1827e
  requirements.yaml: d61219c120a5d9d1fa9d788c97743e56444b49a3413501974eb640c7da4c5d13
  solution.yaml: 58f3ae8184d2718045b66785ef8d39e8f7e5de57cbd6d953cdf1b21b317069f5
  verify.py: e04911c1380d0b3bb200d8db5e1941506c43889c03288628df957369428ae11c
