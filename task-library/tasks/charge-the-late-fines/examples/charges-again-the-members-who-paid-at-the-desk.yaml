label: wrong
note: Charges again the members who paid at the desk
calls:
  - tool: execute_sql
    arguments:
      sql: |
        INSERT INTO fines (loan_id, amount, charged)
        SELECT l.id, least((l.returned - l.due) * t.daily_fine, t.fine_cap), '2025-04-01'
        FROM loans l JOIN members m ON m.id = l.member_id JOIN member_types t ON t.code = m.type
        WHERE l.returned BETWEEN '2025-03-01' AND '2025-03-31' AND l.returned > l.due AND t.daily_fine > 0
