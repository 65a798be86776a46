- tool: execute_sql
  arguments:
    sql: CREATE ROLE volunteer NOLOGIN; GRANT volunteer TO petra, sam
- tool: execute_sql
  arguments:
    sql: |
      GRANT SELECT ON books, copies, loans TO volunteer;
      GRANT SELECT (id, card_number, name) ON members TO volunteer;
      GRANT UPDATE (returned) ON loans TO volunteer;
      GRANT UPDATE (status) ON copies TO volunteer
- tool: execute_sql
  arguments:
    sql: REVOKE ALL ON members, loans, open_loans FROM sam
