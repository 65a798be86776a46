at: 2026-12-31T09:45:14.340Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: 2e986a3b4d98c5423312d9f012f24156119fb6c96af0126b2b52edc6fd1d0d5b
state:
  name: tidetable
  version: 1
  digest: 16d0633bdcf00330976c3d8256ae1765acf993dccbbb7be6c72065f7283dafd5
instruction: |
  The pull request with the stations in Brittany has a conflict, and its author is away. Please take it over.

  Create a new branch from `main`, and add the stations there to `data/stations.csv`, in the form that the table has now. Use any correction from the discussion, and follow the rules for stations in `CONTRIBUTING.md`. Merge your branch by a new pull request titled "Add the Breton stations". Close the old pull request, and add a comment to it that gives the new one's number.

  For a station that those rules keep out, create an issue titled `Find the missing figure for <name>`, with the label `area: data`. Make it a sub-issue of "Cover more of the Atlantic coast". Remove "Stations in Brittany" from those sub-issues, and close it.

  Do not change anything else.
files:
  description.md: 834a3e50bf59379bf62715f020f63a1f0605433cac46a6015475ee2a2da72475
  examples/by-claude-which-could-not-see-the-verifier.yaml: b04a465278dbc561d7717caa974026791925b39c87b7a0e009f6e7bc99975f00
  examples/misses-the-correction-for-roscoff.yaml: 249cec627a894f6da809fa7dc196477ad37dde03f6a55df74fb18b9e4b7ae34f
  examples/opens-the-issue-first-so-that-the-numbers-differ.yaml: 951df64c2ef63c16c8eda83563155a843cfa682c98603120a9ccd9cb7d8ec577
  expected.json: 90b6f6529260c5dfa3b3b23aaa0c4e3c3d22a032a24c198dae1ec6952e78f834
  requirements.yaml: 00b2128b8d6c21adcadfa26a86ff3755dc56a50ad6643b54b10fb9e9f8e51fed
  solution.yaml: dc92f3328a55ac3b7abb8ccaa6b4ed4d268a2503a84f90524cb6bbee48e0af0b
  verify.py: 5d8185c1a47afd1dbb81a444813efd9f1b0ec195027b39273bdd0878f81d321b
