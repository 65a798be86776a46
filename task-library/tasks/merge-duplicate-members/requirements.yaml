next: 7
requirements:
  - id: R1
    text: Some people were registered more than once.
  - id: R2
    text: Two records are the same person if they have the same date of birth and the same email address, apart from its case and any spaces around it.
  - id: R3
    text: A record with no address matches nothing.
  - id: R4
    text: For each such person, delete every record in `members` but the one that joined first.
  - id: R5
    text: Move the `loans` and `holds` of the deleted records to the one that is kept.
  - id: R6
    text: Do not change anything else.
