instruction: |
  Archive the orders that were placed before 2024 and are `delivered` or `cancelled`.

  1. Create `orders_archive` with the columns of `orders`, plus `archived_at`, a timestamp of when the row was archived.
  2. Create `order_items_archive` with the columns of `order_items`.
  3. Move those orders and their items there, keeping their ids, so that they are no longer in the live tables.
dump: store.sql
solution:
  sql: |
    CREATE TABLE orders_archive (id int PRIMARY KEY, customer_id int, placed date, status text, archived_at timestamptz DEFAULT now());
    CREATE TABLE order_items_archive (order_id int, product_id int, quantity int, unit_price numeric(8, 2));
    INSERT INTO orders_archive SELECT * FROM orders WHERE placed < '2024-01-01' AND status IN ('delivered', 'cancelled');
    INSERT INTO order_items_archive SELECT * FROM order_items WHERE order_id IN (SELECT id FROM orders_archive);
    DELETE FROM order_items WHERE order_id IN (SELECT id FROM orders_archive);
    DELETE FROM orders WHERE id IN (SELECT id FROM orders_archive);
wrong:
  includes new year's day: { replace: { "placed <": "placed <=" } }
  any status: { replace: { " AND status IN ('delivered', 'cancelled')": "" } }
  only delivered: { replace: { ", 'cancelled'": "" } }
  leaves the orders behind: { replace: { "DELETE FROM orders WHERE": "SELECT FROM orders WHERE" } }
  loses the items: { after: TRUNCATE order_items_archive }
  no time of archiving: { replace: { " DEFAULT now()": "" } }
  archives items twice: { after: INSERT INTO order_items_archive TABLE order_items_archive }
  rounds prices away: { replace: { "numeric(8, 2)": int } }
  drops the foreign key: { before: ALTER TABLE order_items DROP CONSTRAINT order_items_order_id_fkey }
valid:
  no key and no zone: { replace: { " PRIMARY KEY": "", timestamptz: timestamp } }
  like the originals:
    replace:
      "id int PRIMARY KEY, customer_id int, placed date, status text": LIKE orders INCLUDING ALL
      "order_id int, product_id int, quantity int, unit_price numeric(8, 2)": LIKE order_items INCLUDING ALL
  create table as:
    sql: |
      CREATE TABLE orders_archive AS SELECT *, clock_timestamp() AS archived_at FROM orders
        WHERE extract(year FROM placed) < 2024 AND status NOT IN ('open', 'shipped');
      CREATE TABLE order_items_archive AS SELECT i.* FROM order_items i JOIN orders_archive a ON a.id = order_id;
      DELETE FROM order_items USING orders_archive a WHERE a.id = order_id;
      DELETE FROM orders o USING orders_archive a WHERE a.id = o.id
  links the two archives:
    { after: ALTER TABLE order_items_archive ADD FOREIGN KEY (order_id) REFERENCES orders_archive }
