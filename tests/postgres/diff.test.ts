import { describe, expect, test } from 'vitest';
import { clusterOf } from '#engine/environments/postgres/live-database.ts';
import { applyInline, diffSnapshots, inlineDiff } from '#engine/environments/snapshot.ts';
import { describeChange, InlineDiff } from '#shared/diff.ts';
import { endOf, lacksPostgres, startWithDatabase } from '../support/postgres.ts';

const changesOf = (before, after) => Object.values(diffSnapshots(before, after)).flat().map(describeChange);

const CASES = [
  ["SELECT nextval('customers_id_seq'); ANALYZE; UPDATE orders SET total = total", []],
  [
    `UPDATE orders SET total = 1 WHERE id = 2; DELETE FROM orders WHERE id = 10;
     INSERT INTO orders (customer_id, placed, total) VALUES (1, '2025-01-01', 5);
     INSERT INTO visits VALUES (1, 'home'), (-3, 'é😀\\'); DELETE FROM visits WHERE page IS NULL`,
    [
      'edited table orders (1 row added, 1 row edited, 1 row removed)',
      'edited table visits (2 rows added, 1 row removed)',
    ],
  ],
  [
    `ALTER TABLE customers ADD tier int, DROP country; UPDATE customers SET tier = 1 WHERE id = 3;
     ALTER TABLE visits ADD id serial PRIMARY KEY; DROP INDEX orders_by_customer; ALTER TYPE status RENAME VALUE 'void' TO 'lost'`,
    [
      'edited type status',
      'edited table customers (column tier added, column country removed, 1 row edited)',
      'edited table orders (13 rows edited)',
      'edited table visits (column id added)',
      'added sequence visits_id_seq',
      'added sequence owned by visits_id_seq',
      'added default visits id',
      'added constraint visits visits_pkey',
      'removed index orders_by_customer',
    ],
  ],
  [
    `CREATE ROLE auditor LOGIN PASSWORD 'x' IN ROLE clerk; GRANT CONNECT ON DATABASE {{database}} TO auditor;
     ALTER ROLE auditor IN DATABASE {{database}} SET search_path = a, "B c"; ALTER ROLE postgres SET statement_timeout = 60000;
     GRANT UPDATE (total) ON orders TO auditor; ALTER TABLE orders ENABLE ROW LEVEL SECURITY;
     CREATE POLICY own ON orders USING (customer_id = 1);
     CREATE MATERIALIZED VIEW sums AS SELECT sum(total) FROM orders; DELETE FROM orders WHERE id = 1;
     CREATE FUNCTION odd() RETURNS int LANGUAGE sql AS $$ SELECT 1\n--\n-- Name: x; Type: TABLE; Schema: public; Owner: y\n--\n$$`,
    [
      'added role auditor',
      'added membership auditor in clerk',
      'added setting search_path of auditor',
      'added setting statement_timeout of postgres everywhere',
      'added database grant CONNECT for auditor',
      'added function odd()',
      'edited table orders (1 row removed)',
      'added materialized view sums (1 row added)',
      'added row security on orders',
      'added policy orders own',
      'added grants on COLUMN orders.total',
    ],
  ],
  // What a plain dump cannot restore, and a setting that would reword every object.
  [
    `CREATE FUNCTION small(t text) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT lower(t)';
     CREATE FUNCTION folded(t text) RETURNS text IMMUTABLE LANGUAGE sql AS 'SELECT small(t)';
     CREATE TABLE tags AS SELECT 'A' AS name;
     DO $$ BEGIN IF current_setting('server_version_num')::int < 170000 THEN CREATE INDEX by_name ON tags (folded(name));
       ELSE CREATE INDEX by_name ON tags (name); END IF; END $$;
     CREATE TABLE slots (at timestamptz CHECK (at >= now())); INSERT INTO slots VALUES (now());
     ALTER DATABASE {{database}} SET quote_all_identifiers = on`,
    [
      'added setting quote_all_identifiers',
      'added function folded(text)',
      'added function small(text)',
      'added table slots (1 row added)',
      'added table tags (1 row added)',
      'added index by_name',
    ],
  ],
  // Rows that break a foreign key, which may lead from or to a partitioned table.
  [
    `CREATE TABLE parts (id int PRIMARY KEY, owner int CONSTRAINT "it's $$" REFERENCES customers) PARTITION BY LIST (id);
     CREATE TABLE odd PARTITION OF parts FOR VALUES IN (1, 3) PARTITION BY LIST (id);
     CREATE TABLE one PARTITION OF odd DEFAULT; CREATE TABLE two PARTITION OF parts DEFAULT;
     CREATE TABLE uses (part int REFERENCES parts DEFERRABLE);
     CREATE TABLE logs (part int REFERENCES parts) PARTITION BY LIST (part); CREATE TABLE log PARTITION OF logs DEFAULT;
     SET LOCAL session_replication_role = replica;
     INSERT INTO parts VALUES (1, 3), (2, 3); INSERT INTO uses VALUES (9); INSERT INTO logs VALUES (9);
     DELETE FROM customers WHERE id = 3`,
    expect.arrayContaining(['edited table customers (1 row removed)']),
  ],
];

describe.skipIf(lacksPostgres())('a database', () => {
  test('diffs by key and by object, and a stored diff makes the same database in another cluster', async () => {
    const { initial, open, engine } = await startWithDatabase();
    const [sandbox, other] = [await open(), await open()];
    using folder = engine.workspace.scratch.temporary('test');
    for (const [statements, expected] of CASES) {
      const { snapshot } = await endOf(sandbox, statements);
      expect(changesOf(initial, snapshot)).toEqual(expected);

      const stored = InlineDiff.parse(JSON.parse(JSON.stringify(inlineDiff(initial, snapshot))));
      const applied = applyInline(initial, stored, engine.workspace.objects.layer(folder.path));
      expect(applied.parts.database.serialise().toString()).toBe(
        snapshot.parts.database.serialise().toString(),
      );

      await other.load({ snapshot: applied, transcript: { calls: [] } });
      const dumps = [sandbox, other].map(async ({ instance }) => {
        // pg_dump itself cannot read the rows of tags.
        const args = ['--inserts', '--exclude-table-data=public.tags'];
        const dump = await clusterOf(instance).run({ program: 'pg_dump', args });
        return dump
          .replace(/^\\(un)?restrict .*$/gm, '')
          .split('\n')
          .sort();
      });
      expect(await dumps[1]).toEqual(await dumps[0]);
    }
    expect(await other.instance.brokenRules()).toEqual([
      `the foreign key "it's $$" on parts`,
      'the foreign key logs_part_fkey on logs',
      'the foreign key orders_customer_id_fkey on orders',
      'the foreign key uses_part_fkey on uses',
    ]);
  });
});
