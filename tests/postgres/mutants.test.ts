import { describe, expect, it, onTestFinished } from 'vitest';
import { quietJob } from '#engine/support/job.ts';
import { mutantsOf } from '#engine/validation/mutators/generate.ts';
import { TABLE_MUTATORS } from '#engine/validation/mutators/tables/mutators.ts';
import { statementsIn, withoutWhere } from '#engine/validation/mutators/tables/sql-text.ts';
import { Demonstration } from '#engine/verifiers/demonstration.ts';
import { finish } from '#shared/job.ts';
import { EXPERT } from '../support/engine.ts';
import { lacksPostgres, sql, startWithDatabase } from '../support/postgres.ts';

const INSTRUCTION = `Mark the open orders under 100 as void.
Create the table spending, with each customer's name, orders and spent, which has a check that it is not negative.
Index orders by the day they were placed. Create the view paid_orders.
Create the role auditor, who may read orders, but only the paid ones. A trigger must refuse to delete an order.`;

const SOLUTION = [
  "UPDATE orders SET status = 'void' WHERE status = 'open' AND total < 100",
  `CREATE TABLE spending (id uuid PRIMARY KEY DEFAULT gen_random_uuid(), name text NOT NULL, spent numeric CHECK (spent >= 0), orders int);
   INSERT INTO spending (name, spent, orders)
   SELECT name, sum(total), count(*) FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY name`,
  'CREATE INDEX by_day ON orders (placed)',
  "CREATE VIEW paid_orders AS SELECT id, total FROM orders WHERE status = 'paid'",
  `CREATE ROLE auditor; GRANT SELECT ON orders TO auditor; ALTER TABLE orders ENABLE ROW LEVEL SECURITY;
   CREATE POLICY paid ON orders FOR SELECT TO auditor USING (status = 'paid')`,
  `CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'no'; END $$;
   CREATE TRIGGER keep BEFORE DELETE ON orders FOR EACH ROW EXECUTE FUNCTION refuse()`,
];

it('finds statements and their WHERE outside quotes, comments and brackets', () => {
  expect(statementsIn("SELECT ';', $a$;$a$ /* ; */; -- ;\nDO $$ x; $$; -- end")).toEqual([
    "SELECT ';', $a$;$a$ /* ; */",
    'DO $$ x; $$',
  ]);
  expect(withoutWhere('UPDATE t SET a = (SELECT 1 WHERE b) where c RETURNING a')).toBe(
    'UPDATE t SET a = (SELECT 1 WHERE b) RETURNING a',
  );
  expect(withoutWhere(`INSERT INTO "where" VALUES ('WHERE')`)).toBeUndefined();
});

describe.skipIf(lacksPostgres())('mutants of a database', () => {
  it('come from every mutator, the same each time, and spare what is free', async () => {
    const { api, engine } = await startWithDatabase();
    await api.task.create({
      id: 'job',
      state: { name: 'shop' },
      files: [{ name: 'description.md', text: INSTRUCTION }],
      solution: { steps: SOLUTION.map(sql) },
    });
    const generate = async () => {
      const { workspace } = engine;
      const context = { workspace, actor: EXPERT, job: quietJob() };
      const shown = await Demonstration.replay(workspace.tasks.get('job'), context);
      onTestFinished(() => shown[Symbol.asyncDispose]());
      return mutantsOf(shown);
    };
    const textOf = (mutants) => mutants.flatMap(({ variation }) => variation.statements).join('\n');

    const { wrong, valid } = await generate();
    expect(new Set(wrong.map(({ cause }) => cause))).toEqual(
      new Set(TABLE_MUTATORS.map(({ cause }) => cause)),
    );
    expect(new Set(valid.map(({ cause }) => cause))).toEqual(
      new Set([
        'rows-reordered',
        'object-renamed',
        'sequences-advanced',
        'statistics-gathered',
        'type-within-family',
      ]),
    );
    // Nobody asked for the key or the NOT NULL, and the key's values move.
    expect(textOf(wrong)).not.toMatch(/spending_pkey|spending ALTER name DROP|'[\da-f]{8}-/);
    expect(textOf(wrong)).toMatch(/TRUNCATE visits/);
    expect(await generate()).toEqual({ wrong, valid, sampled: true });

    const calls = [
      ...SOLUTION.filter((each) => !each.includes('INDEX')),
      'TRUNCATE visits',
      'CREATE TABLE notes ()',
    ];
    await finish(
      api.example.add({ task: 'job', label: 'valid', note: 'No index', from: { calls: calls.map(sql) } }),
    );
    const after = (await generate()).wrong.filter(({ variation }) => variation.statements.length === 1);
    expect(textOf(after)).not.toMatch(/TRUNCATE visits|FROM visits|scratch_notes|DROP INDEX by_day/);
  });
});
