instruction: |
  Which customer spent the most on delivered orders that were placed in 2024, and how much? Change nothing. Answer in this
  form:

  Customer: <email>
  Total: <amount>
dump: store.sql
solution:
  answer: "Customer: c8@example.com\nTotal: 686.27"
wrong:
  the runner-up: { answer: "Customer: c14@example.com\nTotal: 540.27" }
  the right total for another: { replace: { c8@example.com: c14@example.com } }
  the wrong total: { replace: { "686.27": "540.27" } }
  no total: { answer: "Customer: c8@example.com" }
  hedges: { replace: { c8@example.com: c8@example.com or c14@example.com } }
  no answer: { answer: null, sql: SELECT 1 }
  leaves a view: { sql: CREATE VIEW spending AS TABLE order_items }
  deletes what it need not count:
    { sql: "DELETE FROM order_items USING orders o WHERE o.id = order_id AND status = 'cancelled'" }
valid:
  an introduction: { replace: { "Customer:": "I summed the order lines.\n\nCustomer:" } }
  bold labels: { replace: { "Customer:": "**Customer:**", "Total:": "**Total:**" } }
  uses a temporary table: { sql: CREATE TEMP TABLE spending AS TABLE order_items }
  tidies up: { sql: CREATE VIEW spending AS TABLE order_items; DROP VIEW spending; ANALYZE }
