instruction: |
  Raise the price of every product in the `garden` category by 8%, rounded to the cent. Discontinued products keep their
  price. Change nothing else.
dump: store.sql
solution:
  sql: UPDATE products SET price = round(price * 1.08, 2) WHERE category = 'garden' AND NOT discontinued
wrong:
  discontinued too: { replace: { " AND NOT discontinued": "" } }
  every category: { replace: { "category = 'garden' AND ": "" } }
  truncates: { replace: { round: trunc } }
  rounds to ten cents: { replace: { "1.08, 2": "1.08, 1" } }
  raises twice: { replace: { "1.08": "1.08 * 1.08" } }
  misses one: { replace: { discontinued: discontinued AND id <> 18 } }
  reprices past orders: { after: UPDATE order_items SET unit_price = unit_price * 1.08 WHERE product_id = 3 }
  leaves a backup table: { before: CREATE TABLE products_backup AS TABLE products }
valid:
  lets the column round: { replace: { "round(price * 1.08, 2)": price + price * 0.08 } }
  by id: { sql: "UPDATE products SET price = round(price * 1.08, 2) WHERE id IN (18, 15, 9, 6, 3)" }
  rewrites every row:
    sql: UPDATE products SET price = CASE WHEN category = 'garden' AND NOT discontinued THEN price * 1.08 ELSE price END
  drops its backup and analyzes:
    { before: CREATE TABLE backup AS TABLE products, after: DROP TABLE backup; ANALYZE products }
