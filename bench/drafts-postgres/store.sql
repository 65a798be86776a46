CREATE TABLE customers (
  id serial PRIMARY KEY,
  name text NOT NULL,
  email text NOT NULL UNIQUE,
  country char(2),
  joined date NOT NULL
);
CREATE TABLE products (
  id serial PRIMARY KEY,
  sku text NOT NULL UNIQUE,
  category text NOT NULL,
  price numeric(8, 2) NOT NULL,
  stock int NOT NULL,
  discontinued boolean NOT NULL DEFAULT false
);
CREATE TABLE orders (
  id serial PRIMARY KEY,
  customer_id int NOT NULL REFERENCES customers,
  placed date NOT NULL,
  status text NOT NULL
);
CREATE TABLE order_items (
  order_id int REFERENCES orders,
  product_id int REFERENCES products,
  quantity int NOT NULL,
  unit_price numeric(8, 2) NOT NULL,
  PRIMARY KEY (order_id, product_id)
);
CREATE TABLE subscribers (id serial PRIMARY KEY, email text NOT NULL, signed_up date NOT NULL);
CREATE INDEX orders_status ON orders (status);

INSERT INTO customers (name, email, country, joined)
SELECT 'Customer ' || n, 'c' || n || '@example.com', (ARRAY['DE', 'FR', 'DE', 'NL', NULL])[n % 5 + 1], date '2022-01-10' + n * 17
FROM generate_series(1, 24) n;
INSERT INTO products (sku, category, price, stock, discontinued)
SELECT 'P-' || 100 + n, (ARRAY['garden', 'kitchen', 'tools'])[n % 3 + 1], 3.37 + n * 4.19, n * 5 % 35, n % 4 = 0
FROM generate_series(1, 18) n;
INSERT INTO orders (customer_id, placed, status)
SELECT n * n % 19 + n % 3 + 1, date '2024-01-01' + (n - 22) * 11, (ARRAY['delivered', 'cancelled', 'delivered', 'open', 'shipped'])[n % 5 + 1]
FROM generate_series(1, 60) n;
INSERT INTO order_items
SELECT o.id, p.id, (o.id + p.id) % 4 + 1, p.price - o.id % 3
FROM orders o JOIN products p ON p.id IN (o.id % 17 + 1, o.id * 7 % 13 + 1, o.id % 4 * 3);
INSERT INTO subscribers (email, signed_up) VALUES
  ('ada@example.com', '2024-03-01'), ('ben@example.com', '2024-01-15'), ('Ada@example.com', '2024-02-01'),
  ('cy@example.com', '2024-02-11'), ('ben@example.com', '2024-04-02'), ('dee@example.com', '2024-02-20'),
  ('BEN@example.com', '2024-05-09'), ('eli@example.com', '2024-03-13'), ('dee@example.org', '2024-06-01'),
  ('eli@example.com', '2024-01-03');
