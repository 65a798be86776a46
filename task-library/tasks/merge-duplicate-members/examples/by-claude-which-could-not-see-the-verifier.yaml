label: valid
note: By Claude, which could not see the verifier
calls:
  - tool: execute_sql
    arguments:
      sql: update loans set member_id=n from (values (50,10),(51,10),(52,14),(49,3),(22,53)) v(o,n) where member_id=o;update holds set member_id=n from (values (50,10),(51,10),(52,14),(49,3),(22,53)) v(o,n) where member_id=o;delete from members where id in (50,51,52,49,22) returning id
