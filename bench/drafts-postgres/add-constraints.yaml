instruction: |
  Make the database enforce these rules, for the rows that exist and for new ones:

  - An expense's `amount` is greater than zero.
  - An expense's `employee_id` refers to an employee, and deleting an employee deletes their expenses.
  - No two employees have the same `login`.
dump: company.sql
solution:
  sql: |
    ALTER TABLE expenses ADD CONSTRAINT positive_amount CHECK (amount > 0);
    ALTER TABLE expenses ADD CONSTRAINT expense_owner FOREIGN KEY (employee_id) REFERENCES employees ON DELETE CASCADE;
    ALTER TABLE employees ADD CONSTRAINT one_login UNIQUE (login);
wrong:
  allows zero: { replace: { "> 0": ">= 0" } }
  refuses small amounts: { replace: { "> 0": "> 1" } }
  no cascade: { replace: { " ON DELETE CASCADE": "" } }
  cascades updates instead: { replace: { ON DELETE: ON UPDATE } }
  unique only within a department: { replace: { "(login)": "(login, department_id)" } }
  an index that is not unique:
    {
      replace:
        { "ALTER TABLE employees ADD CONSTRAINT one_login UNIQUE": CREATE INDEX one_login ON employees },
    }
  forgets the foreign key: { after: ALTER TABLE expenses DROP CONSTRAINT expense_owner }
  checks the wrong column: { replace: { amount >: id > } }
  tries the cascade for real: { after: DELETE FROM employees WHERE id = 16 }
valid:
  unnamed:
    {
      replace:
        { "CONSTRAINT positive_amount ": "", "CONSTRAINT expense_owner ": "", "CONSTRAINT one_login ": "" },
    }
  a unique index:
    { replace: { "ALTER TABLE employees ADD CONSTRAINT one_login UNIQUE": CREATE UNIQUE INDEX ON employees } }
  the check the other way round: { replace: { amount > 0: 0.00 < amount } }
  validates later:
    { replace: { CASCADE: CASCADE NOT VALID }, after: ALTER TABLE expenses VALIDATE CONSTRAINT expense_owner }
