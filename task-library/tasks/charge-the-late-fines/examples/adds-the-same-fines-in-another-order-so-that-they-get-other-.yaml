label: valid
note: Adds the same fines in another order, so that they get other ids
calls:
  - tool: execute_sql
    arguments:
      sql: |
        INSERT INTO fines (loan_id, amount, charged)
        SELECT id, amount, '2025-04-01' FROM (
          SELECT l.id, least((returned - due) * daily_fine, fine_cap) AS amount
          FROM loans l JOIN members m ON m.id = member_id JOIN member_types ON code = type
          WHERE to_char(returned, 'YYYY-MM') = '2025-03'
        ) late
        WHERE amount > 0 AND id NOT IN (SELECT loan_id FROM fines) ORDER BY id DESC
