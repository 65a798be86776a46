instruction: |
  Create a role `auditor` that cannot log in. It may read `expenses` and `departments`, and of `employees` only the columns
  `id`, `first_name` and `last_name`. It may do nothing else. Make `user3` a member of it, and give nobody else new rights.
dump: company.sql
solution:
  sql: |
    CREATE ROLE auditor NOLOGIN;
    GRANT SELECT ON expenses, departments TO auditor;
    GRANT SELECT (id, first_name, last_name) ON employees TO auditor;
    GRANT auditor TO user3;
wrong:
  can log in: { replace: { NOLOGIN: LOGIN } }
  sees salaries: { replace: { " (id, first_name, last_name)": "" } }
  can write: { replace: { SELECT ON: ALL ON } }
  misses a table: { replace: { ", departments": "" } }
  grants to everyone: { after: GRANT SELECT ON expenses TO PUBLIC }
  membership backwards: { replace: { auditor TO user3: user3 TO auditor } }
  all staff are members: { replace: { TO user3: TO staff } }
  reads all data: { after: GRANT pg_read_all_data TO auditor }
  may pass its rights on: { replace: { departments TO auditor: departments TO auditor WITH GRANT OPTION } }
  may create roles: { replace: { NOLOGIN: NOLOGIN CREATEROLE } }
valid:
  member from the start: { replace: { NOLOGIN: ROLE user3, "GRANT auditor TO user3;": "" } }
  also the schema and the database:
    { after: "GRANT USAGE ON SCHEMA public TO auditor; GRANT CONNECT ON DATABASE {{database}} TO auditor" }
  grants all and takes back:
    replace:
      "GRANT SELECT ON expenses, departments TO auditor": GRANT SELECT ON ALL TABLES IN SCHEMA public TO auditor; REVOKE ALL ON employees, notes FROM auditor
  a column at a time:
    { replace: { "(id, first_name, last_name)": "(last_name), SELECT (id), SELECT (first_name)" } }
