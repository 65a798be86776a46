label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: execute_sql
    arguments:
      sql: create role volunteer nologin;grant volunteer to petra,sam;grant select on books,copies,loans to volunteer;grant select(id,card_number,name) on members to volunteer;grant update(returned) on loans to volunteer;grant update(status) on copies to volunteer;revoke all on members,loans,open_loans from sam;select pg_describe_object(classid,objid,objsubid),deptype from pg_shdepend where refobjid='sam'::regrole
