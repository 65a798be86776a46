instruction: |
  Create a table `category_sales` with one row for each product category and year of sale, and these columns:

  - `category`
  - `year`, the year in which the order was placed
  - `order_count`, the number of different orders
  - `revenue`, the sum of quantity times the unit price that was charged, to the cent

  Leave out cancelled orders.
dump: store.sql
solution:
  sql: |
    CREATE TABLE category_sales (category text, year int, order_count int, revenue numeric(12, 2));
    INSERT INTO category_sales (category, year, order_count, revenue)
    SELECT category, extract(year FROM placed), count(DISTINCT o.id), sum(quantity * unit_price)
    FROM orders o JOIN order_items ON order_id = o.id JOIN products p ON p.id = product_id
    WHERE status <> 'cancelled' GROUP BY 1, 2
wrong:
  counts cancelled orders: { replace: { "WHERE status <> 'cancelled' ": "" } }
  counts lines: { replace: { "DISTINCT ": "" } }
  list prices: { replace: { "* unit_price": "* price" } }
  forgets quantity: { replace: { "quantity * ": "" } }
  whole amounts: { replace: { "(12, 2)": "(12, 0)" } }
  adds a total row:
    {
      after: "INSERT INTO category_sales SELECT 'all', NULL, sum(order_count), sum(revenue) FROM category_sales",
    }
  fills it twice: { after: INSERT INTO category_sales TABLE category_sales }
  misnames a column: { replace: { order_count: order_total } }
  amounts as text: { replace: { "numeric(12, 2)": text } }
valid:
  wider types:
    {
      replace:
        {
          "category text": "category varchar(50)",
          "order_count int": order_count bigint,
          "numeric(12, 2)": numeric,
        },
    }
  a surrogate key: { replace: { "(category text": "(id serial PRIMARY KEY, category text" } }
  a natural key and another order:
    {
      replace: { "GROUP BY 1, 2": "GROUP BY 1, 2 ORDER BY 4 DESC" },
      after: "ALTER TABLE category_sales ADD PRIMARY KEY (category, year)",
    }
  create table as:
    sql: |
      CREATE TABLE category_sales AS
      SELECT category, extract(year FROM placed) AS year, count(DISTINCT o.id) AS order_count, round(sum(quantity * unit_price), 2) AS revenue
      FROM orders o JOIN order_items ON order_id = o.id JOIN products p ON p.id = product_id
      WHERE status <> 'cancelled' GROUP BY 1, 2
