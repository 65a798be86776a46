next: 7
requirements:
  - id: R1
    text: Volunteers are going to check returned books in.
  - id: R2
    text: Create a role `volunteer` that cannot log in, and make `petra` and `sam` members of it.
  - id: R3
    text: Let `volunteer` read `books`, `copies` and `loans`, and only the columns `id`, `card_number` and `name` of `members`.
  - id: R4
    text: Let `volunteer` update only `returned` in `loans` and `status` in `copies`.
  - id: R5
    text: Revoke every privilege that was granted directly to `sam`, who helped out last year.
  - id: R6
    text: Do not change anything else.
