import { describe, expect, test } from 'vitest';
import { clusterOf } from '#engine/environments/postgres/live-database.ts';
import { builtInServer } from '#engine/environments/postgres/server/built-in.ts';
import { EXPERT } from '../support/engine.ts';
import { lacksPostgres, sql, startWithDatabase } from '../support/postgres.ts';

const never = new AbortController().signal;

describe.skipIf(lacksPostgres())('the built-in server', () => {
  test('tells reads from writes, gives rows as data, and keeps its session until a failure or a reset', async () => {
    const sandbox = await (await startWithDatabase()).open();
    const call = (step) => sandbox.call(typeof step === 'string' ? sql(step) : step, EXPERT, never);
    const text = async (step) => (await call(step)).result.text;
    const explain = (statement, more) => ({ tool: 'explain_query', arguments: { sql: statement, ...more } });
    const asIf = explain('SELECT * FROM visits WHERE page IS NULL', {
      hypothetical_indexes: [{ table: 'visits', columns: ['page'] }],
    });

    for (const step of [
      'TABLE orders',
      'SHOW timezone',
      'DELETE FROM visits WHERE false',
      '',
      explain('DELETE FROM visits'),
      asIf,
    ])
      expect(await call(step), JSON.stringify(step)).toMatchObject({
        readOnly: true,
        result: { failed: false },
      });
    expect(Object.values(await sandbox.diff()).flat()).toEqual([]);
    for (const step of [
      'WITH gone AS (DELETE FROM orders WHERE id = 1 RETURNING id) TABLE gone',
      'DELETE FROM orders WHERE id = 2; COMMIT; SELECT 1',
      explain('DELETE FROM orders WHERE id = 3', { analyze: true }),
      "SELECT nextval('customers_id_seq')",
      "SELECT nextval('customers_id_seq')",
      "SELECT set_config('app.who', '1', false)",
      "CREATE FUNCTION log_in() RETURNS text AS $$ SELECT set_config('app.who', '2', false) $$ LANGUAGE sql",
      'SELECT log_in()',
      'SET ROLE clerk',
    ])
      expect(await call(step), JSON.stringify(step)).toMatchObject({
        readOnly: false,
        result: { failed: false },
      });

    const who = 'SELECT current_user AS u';
    expect(await text(who)).toBe("[{'u': 'clerk'}]");
    expect(await text('TABLE orders')).toBe('Error: permission denied for table orders');
    expect(await text(who)).toBe("[{'u': 'postgres'}]");
    await call('SET ROLE clerk');
    await sandbox.reset();
    expect(await text(who)).toBe("[{'u': 'postgres'}]");

    const { table } = (
      await call("SELECT n, NULL AS n, repeat('x', 2000) AS x FROM generate_series(1, 600) n")
    ).result;
    expect(table).toMatchObject({ columns: ['n', 'n', 'x'], total: 600, rows: { length: 500 } });
    expect(table?.rows[0]).toEqual(['1', null, `${'x'.repeat(1000)}…`]);
    expect(await text({ tool: 'execute_sql', arguments: { query: 'SELECT 1' } })).toMatch(
      /Invalid arguments.*sql/s,
    );
  });

  test('stops what would never end or never fit, holds no lock afterwards, and says when the server has died', async () => {
    const cluster = clusterOf((await (await startWithDatabase()).open()).instance);
    const patient = builtInServer(cluster);
    const run = (statement, signal = never, server = patient) =>
      server.call('execute_sql', { sql: statement }, signal);
    await using own = await cluster.connect();
    const locks = () =>
      own.rows("SELECT FROM pg_locks WHERE pid <> pg_backend_pid() AND locktype IN ('relation', 'advisory')");
    const expectUntouched = async () => {
      expect(await locks()).toEqual([]);
      expect((await run('SELECT count(*) FROM visits')).text).toBe("[{'count': 4}]");
    };
    const endless = `DELETE FROM visits; SET statement_timeout = 0;
      DO $$ BEGIN LOOP BEGIN PERFORM pg_sleep(9); EXCEPTION WHEN query_canceled THEN END; END LOOP; END $$`;

    for (const [statement, said, server] of [
      [endless, /ran for 0.2 s/, builtInServer(cluster, { seconds: 0.2, megabytes: 1 })],
      ['DELETE FROM visits; SELECT generate_series(1, 1e9), md5(1::text)', /larger than 8 MB/],
      ["SELECT repeat('x', 30000000)", /larger than 8 MB/],
      ['DELETE FROM visits; COPY orders TO STDOUT', /COPY cannot/],
      ['COPY visits FROM STDIN', /COPY cannot/],
      ['SELECT pg_terminate_backend(pg_backend_pid())', /terminating connection/],
      ['SELECT \0', /NUL/],
    ]) {
      expect(await run(statement, never, server)).toMatchObject({
        failed: true,
        text: expect.stringMatching(said),
      });
      await expectUntouched();
    }
    await run('BEGIN; LOCK visits; SELECT pg_advisory_lock(1)');
    await expectUntouched();

    const stopper = new AbortController();
    const cancelled = expect(run(endless, stopper.signal)).rejects.toThrow('Enough');
    await expect.poll(locks).not.toEqual([]);
    stopper.abort(new Error('Enough'));
    await cancelled;
    await expectUntouched();

    const killed = expect(run(endless)).rejects.toMatchObject({ code: 'broken' });
    await expect.poll(locks).not.toEqual([]);
    await cluster.stop();
    await killed;
    await expect(run('SELECT 1')).rejects.toMatchObject({ code: 'broken' });
  });
});
