CREATE TABLE departments (id serial PRIMARY KEY, name text NOT NULL UNIQUE, budget numeric(10, 2) NOT NULL);
CREATE TABLE employees (
  id serial PRIMARY KEY,
  first_name text NOT NULL,
  last_name text NOT NULL,
  login text NOT NULL,
  department_id int REFERENCES departments,
  salary numeric(9, 2) NOT NULL,
  hired date NOT NULL,
  left_on date
);
CREATE TABLE expenses (
  id serial PRIMARY KEY,
  employee_id int NOT NULL,
  amount numeric(8, 2) NOT NULL,
  spent date NOT NULL,
  status text NOT NULL
);
CREATE TABLE notes (id serial PRIMARY KEY, author text NOT NULL, shared boolean NOT NULL, body text NOT NULL);

INSERT INTO departments (name, budget) VALUES ('Sales', 90000), ('Support', 40000), ('Research', 120000), ('Legal', 25000);
INSERT INTO employees (first_name, last_name, login, department_id, salary, hired, left_on)
SELECT (ARRAY['Ann', 'Bo', 'Cal', 'Di', 'Ed'])[n % 5 + 1], (ARRAY['Ash', 'Birch', 'Cedar', 'Elm'])[n % 4 + 1], 'user' || n,
  CASE WHEN n <> 7 THEN n % 3 + 1 END, 38000 + n * n * 91, date '2017-03-01' + n * 101, CASE WHEN n % 8 = 0 THEN date '2024-05-31' END
FROM generate_series(1, 20) n;
INSERT INTO expenses (employee_id, amount, spent, status)
SELECT n * 7 % 16 + 1, 12.5 + n * 37 % 290, date '2024-01-01' + (n - 8) * 9, (ARRAY['approved', 'submitted', 'approved', 'rejected', 'approved'])[n % 5 + 1]
FROM generate_series(1, 70) n;
INSERT INTO notes (author, shared, body)
SELECT 'user' || n % 3 + 1, n % 4 = 0, 'Note ' || n FROM generate_series(1, 12) n;

CREATE ROLE staff;
CREATE ROLE user1 LOGIN IN ROLE staff;
CREATE ROLE user2 LOGIN IN ROLE staff;
CREATE ROLE user3 LOGIN IN ROLE staff;
CREATE ROLE contractor LOGIN;
GRANT SELECT ON departments TO staff;
GRANT SELECT, INSERT, UPDATE, DELETE ON notes TO staff;
GRANT USAGE ON SEQUENCE notes_id_seq TO staff;
GRANT SELECT, INSERT, UPDATE, DELETE ON expenses, departments TO contractor;
GRANT SELECT ON employees TO contractor;
