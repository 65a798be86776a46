at: 2026-12-31T09:53:12.844Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: b449966f6cb30a6e080d23c1c5858dfc4ac32dc69d929207424e1a7977c6b58a
state:
  name: fernhollow-nursery
  version: 1
  digest: 25b4da1ef69243522bba7b03f498cd169752e153f823d9f71d4bdb32b04f2c13
instruction: |
  I am planting a border for a client in Long Marden. Work out what this order would cost from Fernhollow Nursery, delivered: 10 Lavender 'Hidcote', 6 Salvia 'Caradonna', 5 Calamagrostis 'Karl Foerster' and 3 Echinacea 'Magnus'. If something is sold out, take the same number of what the nursery suggests in its place.

  Reply with JSON for my quoting sheet, with amounts in pounds: `plants` lists each variety's product `code` and its `cost` after any discount, `delivery` is the delivery charge, and `total` is what I pay.
files:
  description.md: 43043e9763eb4d3a03b242c9cef8c3c60fe0a2ef43247822e774924f73a02cde
  examples/by-claude-which-could-not-see-the-verifier.yaml: 3e35220d13270e7d6953051ca357e4b946fe0761c990658b5d0f216d2122b4f5
  examples/gives-free-delivery-on-the-price-before-discounts.yaml: cd7c355243a17b952837b77ba1c95c2521e83b0e03caf9acbe7c22d9a5e49aca
  examples/reads-the-terms-first-and-lists-the-plants-in-another-order.yaml: 28df3ce5e3a0bc7e706b23a4fbe557a0e1ddfea448a680bc838747b4bb904bb0
  expected.json: 06812453e5a13007c9261621073ce0e4d1023c03c3137ca1a7df9e49538157b3
  requirements.yaml: ceb07f365a34e1d7c6f644a8e9a472fa2e4189762614a1e1fee85804a7bdb9ba
  solution.yaml: 8cb1e42024a022524cf3298a39255eca8e925414ac61a55f7929da6cc1ad745e
  verify.py: 69f591bfc3b500c3fdccbd6cb4b16beed20da155bcc1a42200a58f3f78c2a76e
