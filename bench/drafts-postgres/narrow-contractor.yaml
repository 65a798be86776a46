instruction: |
  The role `contractor` has more access than it needs. From now on it may only read `departments`, and read and add
  `expenses`, with ids that the table generates. It must have no access to `employees`. It still needs to log in. Leave the
  other roles as they are.
dump: company.sql
solution:
  sql: |
    REVOKE ALL ON employees FROM contractor;
    REVOKE INSERT, UPDATE, DELETE ON departments FROM contractor;
    REVOKE UPDATE, DELETE ON expenses FROM contractor;
    GRANT USAGE ON SEQUENCE expenses_id_seq TO contractor;
wrong:
  still reads employees: { replace: { "REVOKE ALL ON employees FROM contractor;": "" } }
  still deletes expenses: { replace: { "REVOKE UPDATE, DELETE ON expenses": REVOKE UPDATE ON expenses } }
  cannot add expenses: { after: REVOKE INSERT ON expenses FROM contractor }
  cannot generate ids: { after: REVOKE ALL ON SEQUENCE expenses_id_seq FROM contractor }
  keeps one column: { after: GRANT SELECT (salary) ON employees TO contractor }
  locked out: { after: ALTER ROLE contractor NOLOGIN }
  takes from staff too: { after: REVOKE ALL ON departments FROM staff }
  reads departments by joining staff:
    { after: REVOKE ALL ON departments FROM contractor; GRANT staff TO contractor }
valid:
  from nothing:
    sql: |
      REVOKE ALL ON ALL TABLES IN SCHEMA public FROM contractor;
      GRANT SELECT ON departments, expenses TO contractor; GRANT INSERT ON expenses TO contractor;
      GRANT USAGE ON expenses_id_seq TO contractor
  the usual pair on the sequence: { replace: { GRANT USAGE: "GRANT USAGE, SELECT" } }
  makes the role again:
    sql: |
      DROP OWNED BY contractor; DROP ROLE contractor; CREATE USER contractor;
      GRANT SELECT ON departments TO contractor; GRANT SELECT, INSERT ON expenses TO contractor;
      GRANT USAGE ON expenses_id_seq TO contractor
  also revokes from the public: { after: REVOKE ALL ON employees FROM PUBLIC }
