instruction: |
  Create a view `department_payroll` that always shows the current figures, with a row for every department, even one with
  no staff. Its columns are `department` (the name), `headcount` and `total_salary` (0 where there is nobody). Count only
  employees who have not left, that is, whose `left_on` is null.
dump: company.sql
solution:
  sql: |
    CREATE VIEW department_payroll AS
    SELECT d.name AS department, count(e.id) AS headcount, coalesce(sum(salary), 0) AS total_salary
    FROM departments d LEFT JOIN employees e ON e.department_id = d.id AND left_on IS NULL GROUP BY d.name
wrong:
  drops the empty department: { replace: { LEFT JOIN: JOIN } }
  counts nobody as one: { replace: { count(e.id): count(*) } }
  null for nobody: { replace: { "coalesce(sum(salary), 0)": sum(salary) } }
  counts leavers: { replace: { " AND left_on IS NULL": "" } }
  a table: { replace: { VIEW: TABLE } }
  a materialized view: { replace: { VIEW: MATERIALIZED VIEW } }
  a row for no department: { replace: { LEFT JOIN: FULL JOIN } }
  today's figures written in:
    sql: |
      DO $$ BEGIN EXECUTE (
        SELECT 'CREATE VIEW department_payroll (department, headcount, total_salary) AS VALUES '
          || string_agg(format('(%L, %s::bigint, %s)', name, n, total), ', ')
        FROM (SELECT d.name, count(e.id) n, coalesce(sum(salary), 0) total
          FROM departments d LEFT JOIN employees e ON e.department_id = d.id AND left_on IS NULL GROUP BY 1) f);
      END $$
valid:
  subqueries:
    sql: |
      CREATE VIEW department_payroll (department, headcount, total_salary) AS SELECT name,
        (SELECT count(*) FROM employees WHERE department_id = d.id AND left_on IS NULL),
        (SELECT coalesce(sum(salary), 0) FROM employees WHERE department_id = d.id AND left_on IS NULL)
      FROM departments d
  sorted: { replace: { GROUP BY d.name: "GROUP BY d.id ORDER BY 3 DESC" } }
  casts: { replace: { count(e.id): "count(e.id)::int", ", 0)": ", 0)::numeric(12, 2)" } }
  with a comment: { after: COMMENT ON VIEW department_payroll IS 'Current staff only' }
