import { expect, test, vi } from 'vitest';
import { ObjectStore } from '#engine/workspace/objects.ts';
import { finish } from '#shared/job.ts';
import { withoutPartitions } from '#shared/schema.ts';
import { complete } from '../../renderer/database/completions.ts';
import { draw } from '../../renderer/database/diagram-layout.ts';
import { placeOfError } from '../../renderer/database/error-place.ts';
import { lacksPostgres, SHOP, sql, startWithDatabase } from '../support/postgres.ts';

const DUMP = `${SHOP}
CREATE SCHEMA "Back Office";
CREATE TABLE "Back Office"."Odd, ""Name""" ("Order" int REFERENCES orders, note text DEFAULT 'x');
CREATE TABLE events (id int PRIMARY KEY, order_id int REFERENCES orders) PARTITION BY RANGE (id);
CREATE TABLE events_old PARTITION OF events FOR VALUES FROM (0) TO (100);
CREATE TABLE events_new PARTITION OF events FOR VALUES FROM (100) TO (MAXVALUE);
INSERT INTO events SELECT n, n % 40 + 1 FROM generate_series(1, 30000) n;
INSERT INTO visits VALUES (3, ''), (99, 'cart');
INSERT INTO customers (name, country) VALUES ('Ann Lee', 'NO'), ('ann  lee', 'NO');
UPDATE orders SET total = 99999 WHERE id = 7;
CREATE VIEW paid AS SELECT * FROM orders WHERE status = 'paid';
ALTER TABLE customers ENABLE ROW LEVEL SECURITY;
CREATE POLICY local ON customers TO clerk USING (country = 'NO');
CREATE TRIGGER quiet BEFORE UPDATE OF name ON customers FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
`;

test.skipIf(lacksPostgres())('a database is browsed, profiled and compared', async () => {
  const { api } = await startWithDatabase(DUMP);
  const at = { state: { name: 'shop' } };
  const table = (name) => ({ at, path: `public/tables/${name}` });
  const names = async (path) => (await api.browse.children({ at, path })).map(({ name }) => name);
  expect(await names('')).toEqual(['public', 'Back Office', '(database)']);
  expect((await names('public')).slice(0, 2)).toEqual(['tables', 'views']);

  const schema = await api.browse.schema({ at });
  const { relations, foreignKeys } = withoutPartitions(schema);
  expect(relations.find(({ name }) => name === 'events')).toMatchObject({ rows: 30000, key: ['id'] });
  expect(relations.find(({ name }) => name === 'orders').columns[3]).toMatchObject({
    required: true,
    fallback: "'open'::public.status",
  });
  expect(foreignKeys.map(({ from, columns, to }) => `${from} ${columns} ${to}`).sort()).toEqual([
    'Back Office/tables/Odd, "Name" Order public/tables/orders',
    'public/tables/events order_id public/tables/orders',
    'public/tables/orders customer_id public/tables/customers',
  ]);
  const definition = await api.browse.definition(table('customers'));
  for (const part of [
    'CREATE TABLE',
    'PRIMARY KEY',
    'UNIQUE',
    'TRIGGER quiet',
    'POLICY local',
    'ROW LEVEL',
    'TO clerk',
  ])
    expect(definition).toContain(part);
  expect(definition).not.toContain('orders');

  const { boxes, arrows } = draw(schema, 'Keys');
  expect([boxes.length, arrows.length]).toEqual([5, 3]);
  const overlaps = (a, b) =>
    a !== b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  expect(boxes.filter((a) => boxes.some((b) => overlaps(a, b)))).toEqual([]);

  const offered = (line, after = '') =>
    complete(line, line + after, schema.relations).completions.map(({ text }) => text);
  expect(offered('SELECT v.', ' FROM visits AS v')).toEqual(['customer_id', 'page']);
  expect(offered('SELECT * FROM "Back Office".')).toEqual(['"Odd, ""Name"""']);
  expect(offered('SELECT * FROM ')).toContain('paid');

  // Rows: one chunk for a page, and every row once across partitions.
  const cells = async (input) => (await api.browse.rows(input)).rows.map((row) => row.cells);
  expect(await cells(table('visits'))).toEqual(
    expect.arrayContaining([
      ['2', null],
      ['3', ''],
      [null, 'tab\tbed'],
    ]),
  );
  const { object } = await api.browse.read(table('events_new'));
  const read = vi.spyOn(ObjectStore.prototype, 'read');
  expect(await cells({ ...table('events_new'), offset: 29900 })).toEqual([['30000', '1']]);
  const chunks = object.table.chunks.filter(({ hash }) => read.mock.calls.flat().includes(hash));
  read.mockRestore();
  expect([chunks.length, object.table.chunks.length > 1]).toEqual([1, true]);
  expect(await cells({ ...table('events'), offset: 29900, limit: 2 })).toEqual([
    ['30000', '1'],
    ['1', '2'],
  ]);
  await expect(api.browse.rows({ at, path: 'public/views/paid' })).rejects.toThrow('stores no rows');
  const { matches } = await api.browse.search({ at, query: 'ann lee' });
  expect(matches[0].excerpt).toMatchObject({ line: 13, row: true });

  const profile = await finish(api.profile.show({ state: at.state }));
  const told = [...profile.findings.map(({ text }) => text), ...profile.limits].join('\n');
  for (const fact of [
    /30,000 rows in events.* 2 partitions/,
    /orders refers to customers by "customer_id"/,
    /"customer_id" in visits seems to refer to customers.* Not found there: "99"/,
    /2 tables have no primary key/,
    /1 role: "clerk"/,
    /Row security is on for customers, which has 1 policy/,
    /2 rows of customers equal another.*"Ann Lee"/,
    /"total" in orders is about .* "99999.00"/,
    /5,000 rows each of events/,
  ])
    expect(told).toMatch(fact);

  const { id: sandbox, ...info } = await api.sandbox.open(at);
  expect(info).toMatchObject({ editable: false, console: { tool: 'execute_sql' } });
  const wrong = `SELECT 1;\nSELECT ${'id, '.repeat(30)}nope, ${'id, '.repeat(30)}id FROM orders`;
  const { result } = await api.sandbox.call({ sandbox, ...sql(wrong) });
  expect(placeOfError(result.text, wrong)).toEqual({ line: 1, column: 127 });

  const edit = `ALTER TABLE customers DROP email; UPDATE customers SET country = NULL WHERE id = 2;
    DELETE FROM customers WHERE id = 12; INSERT INTO customers (name) VALUES ('New')`;
  await api.sandbox.call({ sandbox, ...sql(edit) });
  const changed = { ...table('customers'), before: at, at: { sandbox } };
  const { columns, rows } = await api.browse.rowChanges(changed);
  expect(columns.map(({ name }) => name)).toEqual(['id', 'country', 'name', 'email']);
  expect(rows).toEqual([
    { change: 'edited', cells: ['2', null, 'Customer 2', 'c2@example.com'], before: { 1: 'JP' } },
    { change: 'removed', cells: ['12', 'NO', 'Customer 12', 'c12@example.com'] },
    { change: 'added', cells: ['15', null, 'New', null] },
  ]);
  const page = await api.browse.rowChanges({ ...changed, offset: 1, limit: 1 });
  expect(page.rows.map(({ change }) => change)).toEqual(['removed']);
});
