label: wrong
note: Moves only the loans, so that the holds are deleted with their members
calls:
  - tool: execute_sql
    arguments:
      sql: UPDATE loans SET member_id = kept FROM (VALUES (49, 3), (50, 10), (51, 10), (52, 14), (22, 53)) d (gone, kept) WHERE member_id = gone
  - tool: execute_sql
    arguments:
      sql: DELETE FROM members WHERE id IN (22, 49, 50, 51, 52)
