- tool: execute_sql
  arguments:
    sql: |
      CREATE TEMP TABLE duplicates ON COMMIT DROP AS
      SELECT * FROM (
        SELECT id, first_value(id) OVER (PARTITION BY lower(trim(email)), born ORDER BY joined) AS kept
        FROM members WHERE email IS NOT NULL
      ) people WHERE id <> kept;
      UPDATE loans SET member_id = kept FROM duplicates d WHERE d.id = member_id;
      UPDATE holds SET member_id = kept FROM duplicates d WHERE d.id = member_id;
      DELETE FROM members WHERE id IN (SELECT id FROM duplicates)
