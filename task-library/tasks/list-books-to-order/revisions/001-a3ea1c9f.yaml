at: 2026-12-31T09:40:24.284Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Written, with its solution, verifier and examples
digest: a3ea1c9fbc64dcd3fa4234bbd13385d0190880b77d7fee9c04e9d6e500e14f53
state:
  name: lending-library
  version: 1
  digest: 57a849ae81dbb626c0eab82468fbc2604cd66d0cefa64d6b95c292065eaa0554
instruction: |
  We are about to order books. Create a table `books_to_order` with a row for each book that has more waiting holds than usable copies. A copy is usable unless it is lost or withdrawn.

  Give it the columns `book_id`, `title`, `waiting_holds` and `usable_copies`.

  Do not change anything else.
files:
  description.md: 93d688a989bf378a09d93cd979b33ae4665e68ca7bfd65c85fb271f41539cf64
  examples/an-inner-join-loses-the-books-that-have-no-usable-copy-left.yaml: 582689f355e5219ab45c6c183c8d9466b6cc742f536d8bc25113f40e395dd3bd
  examples/by-claude-which-could-not-see-the-verifier.yaml: 638e509bb1e0be85d6c6dbaddd3df1e350ab9c98398803abc3432497341b645c
  examples/declares-the-table-first-with-a-key-and-types-of-its-own.yaml: 33101fe2345417e0293a371dea6110599dd88588bfdee00a0454904bba54bb84
  expected.json: fa22e5a467757bdaa1e278ec538264fc818456ad8e7a3cc3da1915f022ca74d3
  requirements.yaml: e399f1d3ba977237b1e33ec3a79b4d474c83417750529482f666ef1decb6f9c1
  solution.yaml: fd85590a85fa84c1a053de4d0b781fcaf4a5f264aad4e32def436405dcc7201e
  verify.py: b89c61fcd015ffe051d5ff42607a13421bd6136389c45845bf0165222aeb3891
