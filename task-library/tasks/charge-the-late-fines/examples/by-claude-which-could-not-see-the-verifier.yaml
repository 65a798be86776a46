label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: execute_sql
    arguments:
      sql: select * from pg_sequences
  - tool: execute_sql
    arguments:
      sql: insert into fines(loan_id,amount,charged) select l.id,least((returned-due)*daily_fine,fine_cap),'2025-04-01' from loans l join members m on m.id=member_id join member_types t on code=type where returned between '2025-03-01' and '2025-03-31' and returned>due and least((returned-due)*daily_fine,fine_cap)>0 and not exists(select from fines where loan_id=l.id) order by l.id returning loan_id,amount
