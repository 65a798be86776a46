import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { clusterOf } from '#engine/environments/postgres/live-database.ts';
import { EXPERT } from '../support/engine.ts';
import { lacksPostgres, SHOP, sql, startWithDatabase } from '../support/postgres.ts';
import { lacks, programPath } from '../support/programs.ts';

const TYPES = ['table', 'view', 'sequence', 'extension', 'index'];
const NAMES = ['orders', 'paid', 'customers_id_seq', 'plpgsql', 'orders_by_customer'];
const LONG = 'id, customer_id, placed, status, total, '.repeat(3);

const step = (tool, args = {}) => ({ tool, arguments: args });
const details = (name, type) =>
  step('get_object_details', { schema_name: 'public', object_name: name, object_type: type });

const CALLS = [
  step('list_schemas'),
  step('list_objects', { schema_name: 'nowhere' }),
  ...TYPES.map((type) => step('list_objects', { schema_name: 'public', object_type: type })),
  ...TYPES.flatMap((type, index) => [details(NAMES[index], type), details('nothing', type)]),
  details('customers'),
  ...[
    'SELECT * FROM orders JOIN customers c ON c.id = customer_id WHERE total > 10 ORDER BY 1',
    `SELECT * FROM customers WHERE name IN (${"'a long name', ".repeat(9)}'')`,
    'SELECT nothing',
  ].map((text) => step('explain_query', { sql: text })),
  step('explain_query', { sql: 'DELETE FROM visits WHERE page IS NULL', analyze: true }),
  step('explain_query', {
    sql: 'TABLE visits',
    analyze: true,
    hypothetical_indexes: [{ table: 'visits', columns: ['page'] }],
  }),
  ...[
    'SELECT * FROM orders ORDER BY id LIMIT 2',
    'TABLE visits',
    'SELECT 1 WHERE false',
    'SELECT 1 AS a, 2 AS b, 3 AS a',
    '-- nothing',
    String.raw`SELECT 'it''s' a, '"it''s"' b, E'\\ \n\x01\u00a0é😀\u200b' c, '100%' d, 'x'::char(3) e, '\x00ff27'::bytea f, true g`,
    "SELECT 9007199254740993 a, 1.50 b, 2::float8 c, 1e-5::float8 d, 1e16::float8 e, 'NaN'::float8 f, 0.1::real g, 0::numeric(20, 10) h, 0.00000012 i, 'NaN'::numeric j, 3::money k",
    "SELECT timestamp '2024-02-03' a, timestamp '2024-02-03 04:05:00.5' b, timestamptz '2024-02-03 04:05:06+02' c, time '04:05' d",
    "SELECT interval '0' a, interval '1 year 2 mons 3 days 04:05:06.7' b, interval '-90 minutes' c, interval '50 hours' d",
    `SELECT '{"b": [1, 2.50, null, true], "1": {"x": "it''s\\n"}}'::json a, '"x"'::jsonb b, md5('')::uuid c`,
    `SELECT ARRAY[[1, NULL], [3, 4]] a, ARRAY['a b', 'NULL', '"', ''] b, '{}'::int[] c, ARRAY[1.5] d, ARRAY[date '2024-01-02'] e, enum_range(NULL::status) f, 'orders'::regclass g`,
    "INSERT INTO customers (name) VALUES ('New') RETURNING id",
    "UPDATE orders SET status = 'paid' WHERE id = 3; SELECT count(*) FROM paid",
    'SELECT 1; CREATE TABLE notes (body text)',
    'BEGIN; DELETE FROM visits',
    'DELETE FROM orders; ROLLBACK',
    'DELETE FROM orders; SELECT 1 / 0',
    'DELETE FROM orders WHERE id = 1; COMMIT; SELECT 1 / 0',
    'SELECT count(*) FROM orders',
    'VACUUM',
    'CREATE INDEX CONCURRENTLY ON orders (placed)',
    'DELETE FROM customers',
    'SELECT id,\n\tnam FROM customers',
    `SELECT ${LONG} oops, ${LONG} 1 FROM orders`,
    'SELECT (',
    'DO $$ BEGIN PERFORM oops; END $$',
    'SET ROLE clerk; TABLE orders',
    'SELECT current_user',
    "SELECT set_config('app.who', '1', false)",
  ].map(sql),
];

describe.skipIf(lacksPostgres() || lacks('postgres-mcp'))('the real postgres-mcp', () => {
  test('is matched by the built-in server, brings four more tools, and outlives a reset', async () => {
    const { api, open } = await startWithDatabase(
      `${SHOP} CREATE VIEW paid AS SELECT * FROM orders WHERE status = 'paid';`,
    );
    const choose = (path) => vi.stubEnv('TASKWRIGHT_POSTGRES_MCP', path);
    onTestFinished(() => void vi.unstubAllEnvs());
    const doctor = async () =>
      (await api.system.doctor()).findings.find(({ name }) => name === 'postgres-mcp');
    const ours = await open();
    choose(programPath('git'));
    await expect(open()).rejects.toThrow(/is not a postgres-mcp program.*Leave both empty/);
    expect(await doctor()).toMatchObject({ ok: false });
    choose(programPath('postgres-mcp'));
    expect(await doctor()).toMatchObject({ ok: true, version: '0.3.0' });
    const real = await open();
    expect(real.servers).toContainEqual({ name: 'postgres-mcp', version: '0.3.0' });

    const shapes = async (sandbox) =>
      Object.fromEntries(
        (await sandbox.tools()).map(({ name, inputSchema: { properties } }) => [
          name,
          Object.entries(properties).map(([key, { type }]) => `${key}: ${type}`),
        ]),
      );
    expect(await shapes(real)).toMatchObject(await shapes(ours));
    expect(await real.tools()).toHaveLength(9);

    const call = async (sandbox, each, signal = new AbortController().signal) => {
      const { result, readOnly } = await sandbox.call(each, EXPERT, signal);
      return { failed: result.failed, readOnly, text: result.text.replace(/[\d.]+ ms/g, 'some ms') };
    };
    for (const each of CALLS) {
      const expected = await call(real, each);
      // Seen from outside, an empty statement is a doubtful one.
      if (each.arguments.sql === '-- nothing') expected.readOnly = true;
      expect.soft(await call(ours, each), JSON.stringify(each)).toEqual(expected);
    }
    expect(await ours.diff()).toEqual(await real.diff());

    const count = sql('SELECT count(*) FROM visits');
    await real.reset();
    expect((await call(real, count)).text).toBe("[{'count': 4}]");
    expect(await call(real, step('analyze_db_health', { health_type: 'constraint' }))).toMatchObject({
      failed: false,
      readOnly: true,
    });

    await call(real, sql('CREATE EXTENSION pg_stat_statements'));
    expect((await call(real, step('get_top_queries', { sort_by: 'total_time' }))).text).toContain('SELECT');

    const cluster = clusterOf(real.instance);
    await using own = await cluster.connect();
    const sleepers = () => own.rows("SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
    const stopper = new AbortController();
    const cancelled = expect(
      call(real, sql('DELETE FROM visits; SELECT pg_sleep(99)'), stopper.signal),
    ).rejects.toThrow('Enough');
    await expect.poll(sleepers).toHaveLength(1);
    stopper.abort(new Error('Enough'));
    await cancelled;
    expect(await sleepers()).toEqual([]);
    expect((await call(real, count)).text).toBe("[{'count': 4}]");

    await cluster.stop();
    await expect(call(real, count)).rejects.toMatchObject({ code: 'broken' });
  });
});
