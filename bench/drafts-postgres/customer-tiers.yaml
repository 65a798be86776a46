instruction: |
  Add a column `tier` to `customers`. It may not be null, and new customers get `bronze` by default. Fill it by the number
  of delivered orders that each customer has: `gold` for 3 or more, `silver` for 1 or 2, and `bronze` for none.
dump: store.sql
solution:
  sql: |
    ALTER TABLE customers ADD tier text NOT NULL DEFAULT 'bronze';
    UPDATE customers SET tier = CASE WHEN n >= 3 THEN 'gold' ELSE 'silver' END
    FROM (SELECT customer_id, count(*) n FROM orders WHERE status = 'delivered' GROUP BY 1) c WHERE customer_id = id
wrong:
  off by one: { replace: { ">= 3": "> 3" } }
  counts every order: { replace: { "WHERE status = 'delivered' ": "" } }
  may be null: { replace: { " NOT NULL": "" } }
  no default: { after: ALTER TABLE customers ALTER tier DROP DEFAULT }
  the wrong default: { after: ALTER TABLE customers ALTER tier SET DEFAULT 'silver' }
  capitals: { replace: { gold: Gold, silver: Silver } }
  never filled: { sql: ALTER TABLE customers ADD tier text NOT NULL DEFAULT 'bronze' }
  also fills in countries: { after: UPDATE customers SET country = 'DE' WHERE country IS NULL }
valid:
  varchar: { replace: { tier text: tier varchar(10) } }
  with a check: { after: "ALTER TABLE customers ADD CHECK (tier IN ('gold', 'silver', 'bronze'))" }
  constrains it last:
    replace: { " NOT NULL DEFAULT 'bronze'": "" }
    after: |
      UPDATE customers SET tier = 'bronze' WHERE tier IS NULL;
      ALTER TABLE customers ALTER tier SET NOT NULL, ALTER tier SET DEFAULT 'bronze'
  an enum:
    before: CREATE TYPE customer_tier AS ENUM ('bronze', 'silver', 'gold')
    replace: { tier text: tier customer_tier, " END": " END::customer_tier" }
