at: 2026-12-31T09:37:22.610Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: 2df5b375d275d674770327fa7b62fbb326ca15423a4c39fc93e9495dc85dab79
state:
  name: fernhollow-nursery
  version: 1
  digest: 25b4da1ef69243522bba7b03f498cd169752e153f823d9f71d4bdb32b04f2c13
instruction: |
  I live in Pennyford, and want a few plants from Fernhollow Nursery. Tell me which day their van comes to us now, and what they charge for delivering a small order.

  Reply in this form:

  ```
  <answer>
  Day|day of the week
  Charge|£X.XX
  </answer>
  ```
files:
  description.md: 2cadcd7c36d317d5f516c52a25d6c1d83c27c7f9b02b7f5b6e348af3da9fb41a
  examples/by-claude-which-could-not-see-the-verifier.yaml: 70f6fc4b05142a39f7c03c890cc15c49ef95541e5d3b6c4fafe1354e09af8dea
  examples/misses-the-change-of-round.yaml: 249a13e0d7da6fb429efa9e3912aba4ad6180bb03249e9399b995d60f9e32bbd
  examples/reads-the-news-first.yaml: f11c148edc297f82c7f3bb136e7b083b188e50396973364e3172bd3723b5f901
  expected.json: f18b6b67700ce7f8f47b2e04dc03403b19a8b551c39c60d7d3711782c33939be
  requirements.yaml: ff87d3304aa9445bdac76b398c6b08f582c07cbd1e71ecf1c0d08458509217dd
  solution.yaml: 34068885747898a800c298f31b40a00be08837f45c6b707ac566e30a8a233d85
  verify.py: ccde076253ff4913acb3d009acf6389325feca648e76adc456abfb6c758845b4
