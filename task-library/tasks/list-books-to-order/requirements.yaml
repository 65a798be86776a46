next: 6
requirements:
  - id: R1
    text: We are about to order books.
  - id: R2
    text: Create a table `books_to_order` with a row for each book that has more waiting holds than usable copies.
  - id: R3
    text: A copy is usable unless it is lost or withdrawn.
  - id: R4
    text: Give it the columns `book_id`, `title`, `waiting_holds` and `usable_copies`.
  - id: R5
    text: Do not change anything else.
