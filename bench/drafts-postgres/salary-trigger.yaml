instruction: |
  Keep a history of salaries. Create an empty table `salary_changes` with the columns `employee_id`, `old_salary`,
  `new_salary` and `changed_at`, and a trigger on `employees` that adds one row to it whenever an update really changes an
  employee's salary. Do not change any employee.
dump: company.sql
solution:
  sql: |
    CREATE TABLE salary_changes (employee_id int, old_salary numeric(9, 2), new_salary numeric(9, 2), changed_at timestamptz DEFAULT now());
    CREATE FUNCTION log_salary() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF NEW.salary <> OLD.salary THEN
        INSERT INTO salary_changes (employee_id, old_salary, new_salary) VALUES (NEW.id, OLD.salary, NEW.salary);
      END IF;
      RETURN NEW;
    END $$;
    CREATE TRIGGER salary_log AFTER UPDATE ON employees FOR EACH ROW EXECUTE FUNCTION log_salary();
wrong:
  logs every update: { replace: { NEW.salary <> OLD.salary: "true" } }
  only raises: { replace: { "<>": ">" } }
  old for new: { replace: { "OLD.salary, NEW.salary": "NEW.salary, OLD.salary" } }
  on insert: { replace: { AFTER UPDATE: AFTER INSERT } }
  swallows the update: { replace: { AFTER: BEFORE, RETURN NEW: RETURN OLD } }
  disabled: { after: ALTER TABLE employees DISABLE TRIGGER salary_log }
  logs twice:
    { after: CREATE TRIGGER again AFTER UPDATE ON employees FOR EACH ROW EXECUTE FUNCTION log_salary() }
  no time: { replace: { " DEFAULT now()": "" } }
  leaves its trial behind:
    {
      after: UPDATE employees SET salary = salary + 1 WHERE id = 1; UPDATE employees SET salary = salary - 1 WHERE id = 1,
    }
valid:
  other names: { replace: { log_salary: record_change, salary_log: trg_salary } }
  the condition in the trigger:
    replace:
      IF NEW.salary <> OLD.salary: IF true
      AFTER UPDATE: AFTER UPDATE OF salary
      EACH ROW: EACH ROW WHEN (OLD.salary IS DISTINCT FROM NEW.salary)
  a surrogate key and no zone:
    {
      replace:
        { "(employee_id int": "(id bigserial PRIMARY KEY, employee_id int NOT NULL", timestamptz: timestamp },
    }
  before the update: { replace: { AFTER: BEFORE } }
