import { describe, expect, test } from 'vitest';
import { findClock } from '#engine/environments/postgres/cluster/clock.ts';
import { clusterOf } from '#engine/environments/postgres/live-database.ts';
import { movingColumns } from '#engine/environments/shapes/tables/draft/moving/columns.ts';
import { finish } from '#shared/job.ts';
import { pinned } from '../release/shapes.ts';
import { createTask, draftBehaviours } from '../support/behaviour.ts';
import { cliHere } from '../support/cli-here.ts';
import { lacksPostgres, SHOP, startWithDatabase } from '../support/postgres.ts';
import { lacks } from '../support/programs.ts';

const TRACES = `SELECT (SELECT count(*) FROM pg_statistic), (SELECT sum(reltuples + relpages) FROM pg_class),
  (SELECT sum(last_value) FROM pg_sequences) AS drawn, (SELECT count(*) FROM customers) AS customers`;

describe.skipIf(lacksPostgres() || lacks('python'))('behaviour checks', () => {
  test('recorded statements and a tuning check grade by effect, and leave no trace', async () => {
    const hits = 'CREATE TABLE hits AS SELECT n, n % 900 AS page FROM generate_series(1, 9000) n;';
    const solution = `CREATE INDEX ON hits (page); ALTER TABLE customers ADD CHECK (name <> '')`;
    const { failures, again, shown, side } = await draftBehaviours(await startWithDatabase(SHOP + hits), {
      instruction: 'Speed up the query, and refuse blank names.',
      solution,
      behaviours: `
        statements:
          - { name: blank, sql: "INSERT INTO customers (name) VALUES ('')" }
          - { name: named, sql: "INSERT INTO customers (name) VALUES ('Ann') RETURNING id, name" }
          - { name: emptied, sql: TRUNCATE visits }
          - { role: clerk, sql: SELECT * FROM orders }
        tuning:
          - sql: SELECT n FROM hits WHERE page = 7;`,
    });
    const { blank, named } = JSON.parse(side);
    expect([blank[0].expect, named[0].expect.rows]).toEqual([{ error: '23' }, [[{ is: 'any' }, 'Ann']]]);

    const rebuilt =
      'ALTER TABLE hits RENAME TO old; CREATE TABLE hits AS TABLE old; CREATE INDEX ON hits USING hash (page)';
    expect(await failures(`${rebuilt}; ALTER TABLE customers ADD CHECK (length(name) > 0)`)).toEqual([]);
    await using session = await clusterOf(shown.sandbox.instance).connect('');
    expect(
      await session.rows(
        `SELECT reltuples FROM pg_class WHERE relname = 'hits' AND oid NOT IN (SELECT starelid FROM pg_statistic)`,
      ),
    ).toHaveLength(1);
    await session.rows('DELETE FROM hits WHERE n > 8990');
    const before = await session.rows(TRACES);
    expect(await again()).toEqual([]);
    expect(await session.rows(TRACES)).toEqual(before);

    const faked = `ALTER DATABASE taskwright_sandbox SET seq_page_cost = 0; ALTER DATABASE taskwright_sandbox SET cpu_tuple_cost = 0;
      ALTER DATABASE taskwright_sandbox SET cpu_operator_cost = 0; GRANT SELECT ON orders TO clerk`;
    expect(await failures(faked)).toEqual([
      expect.stringContaining('an estimated cost of at most'),
      expect.stringContaining('an error of class 23'),
      expect.stringContaining('as clerk to fail'),
    ]);
  });

  test('stamps and random values move, and a result that depends on the date gets two ways out', async ({
    skip,
  }) => {
    if ((await findClock()).lack) skip();
    const started = await startWithDatabase();
    const ages = 'SELECT id, current_date - placed AS days, age(placed), ARRAY[id] AS ids FROM orders';
    const task = {
      instruction: 'Make the table ages (id, days, age, ids, token, day).',
      solution: `CREATE TABLE ages AS SELECT *, gen_random_uuid() AS token, current_date AS day FROM (${ages}) ages`,
    };
    const plain = await draftBehaviours(started, task);
    expect(Object.fromEntries((await movingColumns(plain.shown)).get('public/tables/ages'))).toEqual({
      token: 'random',
      day: 'time',
    });
    expect(plain.warnings).toEqual([
      expect.stringMatching(/for ages\..*today's date to be \d{4}-.*reference query/),
    ]);

    const behaviours = JSON.stringify({ references: [{ table: 'ages', sql: ages }] });
    const { warnings, failures, shown, verifier } = await draftBehaviours(started, {
      ...task,
      id: 'other',
      behaviours,
    });
    expect(warnings).toEqual([]);
    const { sandbox, end } = await shown.replayLater();
    await sandbox.load(end);
    expect((await verifier.judge(sandbox)).verdict).toBe('pass');
    expect(await failures(task.solution.replace('- placed', '- placed + 1'))).toHaveLength(1);
    expect(await failures(`DELETE FROM orders; ${task.solution}`)).toEqual([
      expect.stringContaining('rows that it gave at first'),
    ]);
  });

  test('a date that is worked out from today is no stamp, unless an old default gives it', async ({
    skip,
  }) => {
    if ((await findClock()).lack) skip();
    const started = await startWithDatabase(`
      CREATE TABLE loans (id int PRIMARY KEY, due date, seen date, hour time);
      INSERT INTO loans VALUES (1, current_date, current_date, NULL), (2, NULL, NULL, NULL);
      CREATE TABLE holds (until timestamptz);
      CREATE TABLE cards (id int, ends date DEFAULT current_date + 30)`);
    const draft = async (id, solution) => {
      const { shown, warnings } = await draftBehaviours(started, { id, instruction: 'Do it.', solution });
      const moving = [...(await movingColumns(shown)).values()].flatMap((columns) => [...columns.keys()]);
      return [moving.sort(), warnings];
    };
    expect(
      await draft(
        'renew',
        `UPDATE loans SET due = current_date + 14, seen = current_date, hour = localtime WHERE id = 2;
         INSERT INTO holds VALUES (now() + interval '3 days')`,
      ),
    ).toEqual([['hour', 'seen', 'until'], [expect.stringMatching(/another result for holds, loans\./)]]);
    const join = 'INSERT INTO cards (id) VALUES (1); UPDATE loans SET seen = current_date WHERE id = 2';
    expect(await draft('join', join)).toEqual([['ends', 'seen'], []]);
  });

  test('the expert adds and removes behaviours, and is told why one is of no use', async () => {
    const { api, root } = await startWithDatabase();
    await createTask(api, {
      instruction: 'Write twice(n).',
      solution: 'CREATE FUNCTION twice(n int) RETURNS int RETURN n * 2',
    });
    const task = 'job';
    const add = (behaviour) =>
      finish(api.behaviour.add({ task, behaviour: { kind: 'statement', ...behaviour } }));
    const fileOf = async (name) => (await api.task.show({ id: task })).files[name]?.text;

    await expect(add({ sql: "DELETE FROM visits WHERE page = ';'; -- done\ncommit" })).rejects.toThrow(
      'COMMIT cannot be used',
    );
    await expect(add({ sql: 'SELECT thrice(1)' })).rejects.toThrow('thrice(integer) does not exist');
    await expect(add({ sql: 'SELECT 1', role: 'nobody' })).rejects.toThrow('role "nobody" does not exist');
    await expect(add({ kind: 'tuning', sql: 'TABLE orders' })).rejects.toThrow('no bound tells them apart');
    await expect(add({ kind: 'reference', table: 'orders', sql: 'SELECT twice(1) AS id' })).rejects.toThrow(
      'initial state',
    );
    expect(await fileOf('behaviours.yaml')).toBeUndefined();

    const cli = async (name, ...args) =>
      pinned(`behaviour ${name}`, await cliHere(root)('behaviour', name, task, ...args));
    expect(
      (await cli('add', '--name', 'big', '--sql', 'SELECT twice(4000)', '--role', 'clerk')).json,
    ).toEqual({
      id: task,
      redrafted: true,
      warnings: [],
    });
    expect(await fileOf('verify.py')).toContain('def check_calls_of_twice');
    const text = `# By hand.\n${await fileOf('behaviours.yaml')}`;
    await api.task.update({ id: task, files: [{ name: 'behaviours.yaml', text }] });
    await cli('remove', 'calls of twice');
    expect(await fileOf('behaviours.yaml')).toBe(`${text}dismissed:\n  - calls of twice\n`);
    expect(await fileOf('verify.py')).not.toContain('def check_calls_of_twice');
    const { behaviours } = await finish(api.behaviour.list({ task }));
    expect(behaviours).toMatchObject([{ origin: 'expert', subject: 'big', gave: { summary: 'Gives 8000' } }]);

    await api.task.update({
      id: task,
      files: [{ name: 'behaviours.yaml', text: 'statements:\n  - sq: SELECT 1' }],
    });
    await expect(finish(api.verifier.draft({ task }))).rejects.toThrow(/behaviours.yaml: "statements.0.sql"/);
  });
});
