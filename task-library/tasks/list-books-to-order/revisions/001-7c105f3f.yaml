at: 2026-12-25T10:49:42.238Z
by:
  kind: person
  name: Taskwright (model-written)
reason: Created
digest: 7c105f3ffbb0127c02b6bf91e339067c9dbcef971055516538be7d245f9e6b99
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
  solution.yaml: fd85590a85fa84c1a053de4d0b781fcaf4a5f264aad4e32def436405dcc7201e
