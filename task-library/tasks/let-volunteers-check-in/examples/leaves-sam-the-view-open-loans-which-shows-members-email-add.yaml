label: wrong
note: Leaves sam the view open_loans, which shows members' email addresses
calls:
  - tool: execute_sql
    arguments:
      sql: |
        CREATE ROLE volunteer ROLE petra, sam;
        GRANT SELECT ON books, copies, loans TO volunteer;
        GRANT SELECT (id, card_number, name) ON members TO volunteer;
        GRANT UPDATE (returned) ON loans TO volunteer;
        GRANT UPDATE (status) ON copies TO volunteer;
        REVOKE ALL ON members, loans FROM sam
