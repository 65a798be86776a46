instruction: |
  Write a function `approved_total(employee integer, year integer)` that returns the sum of that employee's `approved`
  expenses that were spent in that calendar year, as a numeric. It returns 0 where there are none.
dump: company.sql
solution:
  sql: |
    CREATE FUNCTION approved_total(employee integer, year integer) RETURNS numeric LANGUAGE sql STABLE AS $$
      SELECT coalesce(sum(amount), 0) FROM expenses
      WHERE employee_id = $1 AND status = 'approved' AND extract(year FROM spent) = $2
    $$
wrong:
  null for none: { replace: { "coalesce(sum(amount), 0)": sum(amount) } }
  any status: { replace: { " AND status = 'approved'": "" } }
  all but rejected: { replace: { "= 'approved'": "<> 'rejected'" } }
  that year and later: { replace: { "= $2": ">= $2" } }
  everybody's: { replace: { "employee_id = $1 AND ": "" } }
  the largest: { replace: { sum(: max( } }
  whole numbers: { replace: { RETURNS numeric: RETURNS integer } }
  another name: { replace: { approved_total: total_approved } }
valid:
  in plpgsql:
    sql: |
      CREATE FUNCTION approved_total(employee int, year int) RETURNS numeric LANGUAGE plpgsql AS $$
      DECLARE total numeric;
      BEGIN
        SELECT sum(amount) INTO total FROM expenses
        WHERE employee_id = employee AND status = 'approved' AND date_part('year', spent) = year;
        RETURN coalesce(total, 0);
      END $$
  a range of dates:
    {
      replace:
        { "extract(year FROM spent) = $2": "spent BETWEEN make_date($2, 1, 1) AND make_date($2, 12, 31)" },
    }
  always two decimals: { replace: { ", 0)": ", 0)::numeric(12, 2)" } }
  volatile: { replace: { " STABLE": "" } }
