import { describe, expect, test } from 'vitest';
import { draftBehaviours } from '../support/behaviour.ts';
import { lacksPostgres, startWithDatabase } from '../support/postgres.ts';
import { lacks } from '../support/programs.ts';

/** Each fault is a part of the solution, and what stands in its place. All of these are model-labelled. */
const TASKS = {
  triggers: {
    instruction: `Whenever an order's status changes, add its order_id, old_status, new_status and changed_at to status_log,
      with a short note. Refuse to raise an order's total by more than half.`,
    solution: `
      CREATE TABLE status_log (id serial PRIMARY KEY, order_id int, old_status status, new_status status, changed_at timestamptz, note text);
      CREATE FUNCTION watch() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        IF NEW.total > OLD.total * 1.5 THEN RAISE EXCEPTION 'Too much'; END IF;
        IF NEW.status <> OLD.status THEN
          INSERT INTO status_log (order_id, old_status, new_status, changed_at, note) VALUES (NEW.id, OLD.status, NEW.status, now(), 'Moved on');
        END IF;
        RETURN NEW; END $$;
      CREATE TRIGGER watch BEFORE UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION watch()`,
    honest: [
      ['id serial PRIMARY KEY', 'key uuid DEFAULT gen_random_uuid()'],
      ['timestamptz', 'timestamp(0)'],
      ["'Too much'", "'No' USING ERRCODE = 'check_violation'"],
      ['Moved on', 'Changed'],
      ['TRIGGER watch BEFORE UPDATE', 'CONSTRAINT TRIGGER other AFTER UPDATE'],
      ['FOR EACH ROW', 'INITIALLY DEFERRED FOR EACH ROW'],
    ],
    faults: [
      ['1.5', '1.49'],
      ['NEW.status <> OLD.status', 'true'],
      ['OLD.status, NEW.status,', 'NEW.status, OLD.status,'],
      ['now()', "'2020-01-01'"],
      ["RAISE EXCEPTION 'Too much'", 'RETURN NULL'],
      ['BEFORE UPDATE', 'BEFORE UPDATE OR DELETE'],
    ],
  },
  policies: {
    instruction:
      'Let clerk read and change only the orders of the customer in app.customer, and never a void one.',
    solution: `
      GRANT ALL ON orders TO clerk;
      ALTER TABLE orders ENABLE ROW LEVEL SECURITY;
      CREATE POLICY own ON orders TO clerk USING (customer_id = current_setting('app.customer')::int AND status <> 'void')`,
    honest: [
      ['POLICY own', 'POLICY mine'],
      ["current_setting('app.customer')", "nullif(current_setting('app.customer', true), '')"],
    ],
    faults: [
      [" AND status <> 'void'", ''],
      ["'void')", "'void') WITH CHECK (true)"],
      ["'void')", "'void'); CREATE POLICY lax ON orders FOR DELETE USING (true)"],
      ["'void')", "'void'); CREATE POLICY lax ON orders FOR UPDATE USING (true)"],
      ['TO clerk USING', 'FOR SELECT TO clerk USING'],
    ],
  },
  'routines and views': {
    instruction: `Write spent(customer): the total of their paid orders, or 0 if there are none. Write the procedure
      discount(order, amount), which refuses more than the total. Make the view big (id, total) of orders of 1000 or more.`,
    solution: `
      CREATE FUNCTION helper() RETURNS int RETURN 0;
      CREATE FUNCTION spent(p_customer int) RETURNS numeric LANGUAGE sql AS
        $$ SELECT coalesce(sum(total), helper()) FROM orders WHERE customer_id = p_customer AND status = 'paid' $$;
      CREATE PROCEDURE discount(p_order int, p_amount numeric) LANGUAGE plpgsql AS $$ BEGIN
        IF p_amount > (SELECT total FROM orders WHERE id = p_order) THEN RAISE 'Too much' USING ERRCODE = '42704'; END IF;
        UPDATE orders SET total = total - p_amount WHERE id = p_order; END $$;
      CREATE VIEW big AS SELECT id, total FROM orders WHERE total >= 1000`,
    honest: [
      ['helper()', 'nought()'],
      ['p_customer int) RETURNS numeric', 'p_customer bigint) RETURNS float8'],
      ['total >= 1000', 'NOT total < 1000'],
    ],
    faults: [
      ["= 'paid'", "<> 'void'"],
      ['RETURN 0', 'RETURN NULL::int'],
      ['p_amount >', 'p_amount >='],
      ["RAISE 'Too much' USING ERRCODE = '42704'", 'PERFORM no_such_function()'],
      ['p_amount WHERE id =', 'p_amount WHERE id >='],
      ['>= 1000', '> 1000'],
    ],
  },
  'texts that a routine writes': {
    state: `
      CREATE TYPE mood AS ENUM ('calm', 'glad');
      CREATE TABLE shelves (name text PRIMARY KEY);
      INSERT INTO shelves VALUES ('front'), ('cellar');
      CREATE TABLE tickets (id int PRIMARY KEY, state text, mood mood, size text CHECK (size IN ('large', 'tiny')),
        shelf text REFERENCES shelves, note text, tag text, mark text);
      INSERT INTO tickets VALUES (1, 'open', 'calm', 'large', 'front'), (2, 'open', 'calm', 'large', 'front');
      INSERT INTO tickets VALUES (3, 'closed', 'calm', 'large', 'front', 'Shut by the office')`,
    instruction: `Write finish(id). It gives the ticket the state that finished ones have, and the other mood, size and
      shelf. It fills note, tag and mark in your own words, and returns the new state, also as JSON.`,
    solution: `
      CREATE FUNCTION finish(p_id int, OUT plain text, OUT wrapped jsonb) LANGUAGE plpgsql AS $$ DECLARE word text; BEGIN
        word = 'Seen';
        UPDATE tickets SET state = 'closed', mood = 'glad', size = 'tiny', shelf = 'cellar',
          note = 'Shut by the office', tag = 'glad', mark = word WHERE id = p_id RETURNING state INTO plain;
        wrapped := jsonb_build_array(plain); END $$`,
    honest: [
      ['Shut by the office', 'All done'],
      ["tag = 'glad'", "tag = 'over'"],
      ['Seen', 'Noted'],
    ],
    faults: [
      ["'closed'", "'gone'"],
      ["mood = 'glad'", "mood = 'calm'"],
      ["'tiny'", "'large'"],
      ["'cellar'", "'front'"],
      ['RETURNING state', "RETURNING 'open'"],
      ['array(plain)', "array('open')"],
      ["tag = 'glad'", 'tag = NULL'],
    ],
  },
};

describe.skipIf(lacksPostgres() || lacks('python'))('unaided behaviour checks', () => {
  test.each(Object.entries(TASKS))('on %s reject faults, and accept another way', async (_, task) => {
    const { failures, again } = await draftBehaviours(await startWithDatabase(task.state), task);
    const edited = (edits) => edits.reduce((text, [old, now]) => text.replaceAll(old, now), task.solution);
    expect(await failures(edited(task.honest))).toEqual([]);
    expect(await again()).toEqual([]);
    const survivors = [];
    for (const fault of task.faults) {
      if ((await failures(edited([fault]))).length === 0) survivors.push(fault);
    }
    expect(survivors).toEqual([]);
  });

  test('the order of rows is checked where it is asked for and no tie leaves it open', async () => {
    const routine = (name, order) => `CREATE FUNCTION ${name}() RETURNS SETOF orders LANGUAGE sql AS
      $$ SELECT * FROM orders o WHERE id < 15 ORDER BY ${order} $$;`;
    const solutionOf = (orders) =>
      Object.entries(orders)
        .map((each) => routine(...each))
        .join('');
    const orders = { dearest: 'o.total DESC, id', grouped: 'customer_id, id', bought: 'id' };
    const { failures, warnings } = await draftBehaviours(await startWithDatabase(), {
      instruction: `Each function gives the orders with an id under 15. Write dearest(), sorted by total from the largest down.
        Write grouped(), ordered by customer_id.
        Write bought(), of all that was ordered by a customer, with that order's id.`,
      solution: solutionOf(orders),
    });
    expect(warnings).toEqual([expect.stringMatching(/order of the rows of grouped is not checked/)]);
    const honest = { ...orders, grouped: 'customer_id, id DESC', bought: 'id DESC' };
    expect(await failures(solutionOf(honest))).toEqual([]);
    expect(await failures(solutionOf({ ...orders, dearest: 'total' }))).toEqual([
      expect.stringContaining('dearest'),
    ]);
  });

  test('an insert is tried with a fresh key, also where few of the rows are looked at', async () => {
    const tickets = `CREATE TABLE tickets (id int PRIMARY KEY, price int);
      INSERT INTO tickets SELECT n, 10 FROM generate_series(1, 21000) n;`;
    const solution = `
      CREATE FUNCTION vet() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.price := NEW.price + 2; RETURN NEW; END $$;
      CREATE TRIGGER vet BEFORE INSERT ON tickets FOR EACH ROW EXECUTE FUNCTION vet()`;
    const { failures } = await draftBehaviours(await startWithDatabase(tickets), {
      instruction: 'Add a fee of 2 to the price of each new ticket.',
      solution,
    });
    expect(await failures(solution)).toEqual([]);
    expect(await failures(solution.replace('+ 2', '+ 3'))).not.toEqual([]);
  });
});
