/** Tasks on the state `SHOP`, each with other honest ways, and with wrong ones beside what the failure must say. */

const VOID = `UPDATE orders SET status = 'void' WHERE status = 'open' AND total < 50`;
const ADD = `INSERT INTO customers (name, country) VALUES ('Ada', 'GB'), ('Bo', 'SE');
  INSERT INTO orders (customer_id, placed, total) SELECT id, '2025-01-01', 5 FROM customers WHERE name = 'Ada'`;
const ROWS = `${VOID}; ${ADD}; DELETE FROM orders WHERE id = 40; DELETE FROM visits WHERE page IS NULL`;

const REVIEWS = `CREATE TABLE reviews (id serial PRIMARY KEY,
    customer_id int NOT NULL REFERENCES customers ON DELETE CASCADE, stars int NOT NULL CHECK (stars BETWEEN 1 AND 5),
    state text DEFAULT 'new', UNIQUE (customer_id));
  CREATE INDEX recent ON orders (customer_id, placed) WHERE status <> 'void';
  ALTER TABLE customers ADD spent numeric(10, 2);
  UPDATE customers c SET spent = (SELECT sum(total) FROM orders WHERE customer_id = c.id);
  CREATE VIEW takings AS SELECT country, sum(total) AS amount FROM orders JOIN customers c ON c.id = customer_id GROUP BY 1;
  DROP INDEX orders_by_customer`;

const GRANTS = `CREATE ROLE auditor LOGIN PASSWORD 'sesame'; GRANT SELECT ON orders TO auditor;
  GRANT SELECT (id, name) ON customers TO auditor; REVOKE SELECT ON customers FROM clerk`;

const TIERS = `CREATE TABLE tiers (id serial PRIMARY KEY, name text, level int);
  INSERT INTO tiers (name, level) VALUES ('gold', 2), ('bronze', 1);
  ALTER TABLE visits RENAME page TO path; DELETE FROM visits WHERE path = 'home'`;

const LISTS = `CREATE TABLE priorities (id serial PRIMARY KEY, name text); CREATE TABLE tags (id serial, name text);
  INSERT INTO priorities VALUES (1, 'low'), (2, 'high'); INSERT INTO tags (name) VALUES ('a'), ('b'), ('c')`;

const SPLIT = `ALTER TABLE customers ADD word text, ADD digits text, ADD land text;
  UPDATE customers SET word = split_part(name, ' ', 1), digits = split_part(name, ' ', 2), land = country;
  ALTER TABLE customers DROP name, DROP country;
  ALTER TABLE visits RENAME page TO path; UPDATE visits SET path = upper(path)`;

const EITHER = `ALTER TABLE customers ALTER name DROP NOT NULL, ADD CHECK (name IS NOT NULL OR email IS NOT NULL);
  CREATE TABLE spans (low int NOT NULL, high int, CHECK (low <= high))`;

const REALS = `CREATE TABLE rates (name text, rate real);
  INSERT INTO rates VALUES ('top', 12345.67), ('low', 0.9)`;

const swap = (text, ...pairs) => pairs.reduce((all, [from, to]) => all.replace(from, to), text);

export const CASES = {
  rows: {
    instruction: `Void the open orders under 50. Add the customers Ada (GB) and Bo (SE), and give Ada an order of 5,
placed on 2025-01-01. Delete order 40. Delete the visits that have no page. Change nothing else.`,
    solution: ROWS,
    honest: [
      `SELECT nextval('customers_id_seq'); ANALYZE; ALTER ROLE postgres SET search_path = nowhere;
       ALTER DATABASE {{database}} SET timezone = 'Asia/Tokyo'; CREATE ROLE stranger;
       ${swap(ROWS, [`('Ada', 'GB'), ('Bo', 'SE')`, `('Bo', 'SE'), ('Ada', 'GB')`])}`,
    ],
    wrong: [
      [swap(ROWS, ['< 50', '< 30']), `status to be 'void' in the row of orders with id = '6', found 'open'`],
      [swap(ROWS, ['< 50', '< 70']), `status to be 'open' in the row of orders with id = '9', found 'void'`],
      [swap(ROWS, [`name = 'Ada'`, `name = 'Bo'`]), `customer_id to be 'Ada'`],
      [`${ROWS}; INSERT INTO visits VALUES (1, 'home')`, 'only 2 row'],
      [
        `${ROWS}; ALTER TABLE orders DROP CONSTRAINT orders_total_check; GRANT SELECT ON visits TO PUBLIC`,
        'check orders_total_check on orders removed, privileges public on visits added',
      ],
      ['DROP TABLE orders CASCADE', 'expected the relation orders, found none'],
    ],
  },

  schema: {
    instruction: `Create a table \`reviews\` with a required \`customer_id\` that is unique and refers to customers (deleting a
customer deletes the review), a required integer \`stars\` that must be from 1 to 5, and \`state\`, which defaults to 'new'.
Index the orders that are not void by customer_id and placed. Drop the index orders_by_customer.
Add \`spent\` numeric(10,2) to customers, with the sum of their orders.
Create a view \`takings\` with each \`country\` and its \`amount\`.`,
    solution: REVIEWS,
    honest: [
      swap(
        REVIEWS,
        ['id serial PRIMARY KEY', 'made timestamptz DEFAULT now()'],
        ['UNIQUE', 'PRIMARY KEY'],
        ['stars int', 'stars smallint'],
        ['stars BETWEEN 1 AND 5', 'stars IN (1, 2, 3, 4, 5)'],
        ['state text', 'state varchar(20)'],
        ['recent', 'live_orders'],
        [`status <> 'void'`, `status IN ('open', 'paid')`],
        ['country, sum(total) AS amount', 'country::varchar, sum(total)::float8 AS amount'],
      ),
    ],
    wrong: [
      [swap(REVIEWS, ['AND 5', 'AND 6']), `reviews to refuse stars = '6'`],
      [swap(REVIEWS, [' ON DELETE CASCADE', ''], [`'new'`, `'old'`]), /default of reviews.state.*on_delete/s],
      [
        swap(REVIEWS, [`<> 'void'`, `= 'open'`], [', UNIQUE (customer_id)', '']),
        /index on orders.*unique index/s,
      ],
      [swap(REVIEWS, ['VIEW', 'TABLE'], ['(10, 2)', '(10, 1)']), /numeric\(10,2\).*form = 'view'/s],
      [`${REVIEWS}; CREATE INDEX again ON orders (customer_id)`, 'no index again on orders'],
    ],
  },

  'dictated keys': {
    instruction: `Create two tables, each with a serial id and a name.
1. In priorities, id 1 is low and id 2 is high.
2. In tags, put a, b and c.
3. Change nothing else.`,
    solution: LISTS,
    honest: [swap(LISTS, [`('a'), ('b')`, `('b'), ('a')`])],
    wrong: [[swap(LISTS, ['(1,', '(7,']), `the row of priorities with id = '1'`]],
  },

  'numbers that are no keys, and a rename in other words': {
    instruction: `Create tiers, with a serial id, a name and a level. Add gold at level 2 and bronze at level 1.
In visits, page must now be called path. Delete the visits to home.`,
    solution: TIERS,
    honest: [swap(TIERS, [`('gold', 2), ('bronze', 1)`, `('bronze', 1), ('gold', 2)`])],
    wrong: [[`${TIERS}; ALTER TABLE visits ALTER path TYPE varchar(90)`, /visits.path to be of type text/]],
  },

  'split and renamed columns': {
    instruction: `In customers, split name into word and digits, drop name, and rename country to land.
In visits, rename page to path and put it in capitals.`,
    solution: SPLIT,
    honest: [
      `${swap(SPLIT, ['word text', 'word varchar(100)'])}; ALTER TABLE customers ALTER digits SET NOT NULL`,
    ],
    wrong: [
      [
        `${swap(SPLIT, ['land text', 'land varchar(2)'])}; ALTER TABLE visits ALTER path TYPE varchar(9)`,
        /customers.land to be of type text.*visits.path to be of type text/s,
      ],
    ],
  },

  'checks on two columns': {
    instruction: `Make the name of customers optional, but each must have a name or an email.
Create a table spans with a required low, and a high that may not be below it.`,
    solution: EITHER,
    honest: [EITHER, swap(EITHER, ['int NOT NULL', 'int'], ['low <=', 'low IS NOT NULL AND low <='])],
    wrong: [
      [swap(EITHER, [' OR ', ' AND ']), 'customers.name to allow NULL'],
      [
        swap(EITHER, ['int NOT NULL', 'int'], ['low <= high)', '$&, CHECK (num_nonnulls(low, high) > 0)']),
        'spans.low to refuse NULL',
      ],
    ],
  },

  reals: {
    instruction:
      'Create a table rates with a name and a real rate: top is 12,345.67, and low is three times 0.3.',
    solution: REALS,
    honest: [swap(REALS, ['0.9', '0.3::real * 3::real'])],
    wrong: [[swap(REALS, ['.67', '.74']), 'a row of rates with rate = 12345.67']],
  },

  privileges: {
    instruction: `Create a user \`auditor\` with the password sesame, who can read orders, and the id and name of customers.
Take away the access of \`clerk\` to customers.`,
    solution: GRANTS,
    honest: [
      `CREATE ROLE readers; ${GRANTS.replaceAll('TO auditor', 'TO readers')}; GRANT readers TO auditor`,
    ],
    wrong: [
      [swap(GRANTS, ['(id, name)', '']), 'auditor not to have SELECT on customers'],
      [`${GRANTS}; GRANT pg_read_all_data TO clerk`, 'clerk not to have SELECT on customers'],
      [
        swap(GRANTS, ['orders TO auditor', '$& WITH GRANT OPTION'], ['LOGIN', 'LOGIN CREATEDB']),
        /createdb.*GRANT OPTION/s,
      ],
      [swap(GRANTS, ['sesame', 'other']), 'the password that was asked for'],
    ],
  },

  'a huge result, and a valid example': {
    instruction:
      'Create a table `squares` with `n` and `square` for 1 to 3000. Mark the visits that have no page.',
    solution: `CREATE TABLE squares AS SELECT n, n * n AS square FROM generate_series(1, 3000) n;
      UPDATE visits SET page = '?' WHERE page IS NULL`,
    valid: [
      `CREATE TABLE squares AS SELECT n, n * n AS square FROM generate_series(1, 3000) n;
       UPDATE visits SET page = 'none' WHERE page IS NULL; CREATE TABLE notes (text text)`,
    ],
    honest: [
      `CREATE TABLE squares AS SELECT n ^ 2 AS square, n FROM generate_series(3000, 1, -1) n;
       UPDATE visits SET page = 'none' WHERE page IS NULL; CREATE TABLE notes (text text)`,
    ],
    wrong: [
      [
        'CREATE TABLE squares AS SELECT n, n * 2 AS square FROM generate_series(1, 3000) n',
        /3000 rows, hash.*visits/s,
      ],
    ],
  },
};
