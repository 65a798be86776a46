instruction: |
  Two lookups are slow. Add an index for each, and keep the indexes that exist.

  1. A customer's orders by date: one index on `orders` that starts with `customer_id`, followed by `placed`.
  2. The order lines of one product: an index on `order_items` for equality on `product_id`.
dump: store.sql
solution:
  sql: |
    CREATE INDEX by_customer ON orders (customer_id, placed);
    CREATE INDEX by_product ON order_items (product_id);
wrong:
  columns the other way round: { replace: { "customer_id, placed": "placed, customer_id" } }
  two single indexes: { replace: { ", placed": "" }, after: CREATE INDEX ON orders (placed) }
  only the first: { after: DROP INDEX by_product }
  the wrong column: { replace: { "(product_id)": "(order_id)" } }
  product comes second: { replace: { "(product_id)": "(quantity, product_id)" } }
  only open orders: { replace: { "placed)": "placed) WHERE status = 'open'" } }
  one order a day: { replace: { INDEX by_customer: UNIQUE INDEX by_customer } }
  drops an index: { after: DROP INDEX orders_status }
valid:
  unnamed: { replace: { "by_customer ": "", "by_product ": "" } }
  a hash index: { replace: { "(product_id)": USING hash (product_id) } }
  newest first: { replace: { placed: placed DESC } }
  covering: { replace: { "(product_id)": "(product_id) INCLUDE (quantity)" }, after: ANALYZE }
