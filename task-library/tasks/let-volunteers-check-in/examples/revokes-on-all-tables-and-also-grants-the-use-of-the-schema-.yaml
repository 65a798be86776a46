label: valid
note: Revokes on all tables, and also grants the use of the schema, which everyone has already
calls:
  - tool: execute_sql
    arguments:
      sql: |
        REVOKE ALL ON ALL TABLES IN SCHEMA public FROM sam;
        CREATE ROLE volunteer ROLE sam, petra;
        GRANT USAGE ON SCHEMA public TO volunteer;
        GRANT SELECT ON books TO volunteer;
        GRANT SELECT, UPDATE (status) ON copies TO volunteer;
        GRANT SELECT, UPDATE (returned) ON loans TO volunteer;
        GRANT SELECT (name, card_number, id) ON members TO volunteer
