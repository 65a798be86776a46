import fc from 'fast-check';
import pg from 'pg';
import { expect } from 'vitest';
import { clusterOf } from '#engine/environments/postgres/live-database.ts';
import { fileWith } from '../support/folders.ts';
import { sql } from '../support/postgres.ts';
import { bytes, json, name, pick, some, text } from './values.ts';

const { escapeIdentifier: quoted, escapeLiteral } = pg;

const VALUES = {
  text,
  bytea: bytes.map((each) => `\\x${Buffer.from(each).toString('hex')}`),
  numeric: fc.constantFrom('0', '-1.50', '1.5', 'NaN', '123456789012345678901234567890.000000001'),
  float8: fc.constantFrom('0.1', '-0', '1e-300', 'Infinity', 'NaN'),
  timestamptz: fc.constantFrom('2024-02-29 23:59:59.999999+05:45', 'infinity', '0044-03-15 BC'),
  boolean: fc.constantFrom('t', 'f'),
  jsonb: json.map((value) => JSON.stringify(value)),
  'text[]': fc.constantFrom('{}', '{NULL}', '{"NULL",""}', '{{"a,b"},{"\\""}}'),
};

/** A value of every type, of which a column takes its own. */
const cell = fc.option(fc.record(VALUES, { noNullPrototype: true }), { freq: 4 });
const row = fc.tuple(cell, cell, cell);
const column = fc.tuple(name, fc.constantFrom('text', ...Object.keys(VALUES)));
const table = fc.record({
  name,
  keyed: fc.boolean(),
  columns: fc.uniqueArray(column, { minLength: 1, maxLength: 3, selector: ([each]) => each }),
  rows: some(row),
});

const literal = (value, type) => `${value ? escapeLiteral(value[type]) : 'NULL'}::${type}`;
const namesOf = ({ columns }) => columns.map(([each]) => quoted(each));
const valuesOf = ({ columns }, cells) => `(${columns.map(([, type], at) => literal(cells[at], type))})`;
const insert = (into, cells) =>
  `INSERT INTO ${quoted(into.name)} (${namesOf(into)}) VALUES ${valuesOf(into, cells)}`;

function create(each) {
  const columns = each.columns.map(([title, type]) => `${quoted(title)} ${type}`);
  return [
    `CREATE TABLE ${quoted(each.name)} (${each.keyed ? 'id serial PRIMARY KEY, ' : ''}${columns})`,
    ...each.rows.map((cells) => insert(each, cells)),
  ];
}

export const postgres = {
  runs: 1,
  // A line separator in a name.
  kept: [
    {
      state: [{ name: 'a\u2028', keyed: true, columns: [['b', 'text']], rows: [] }],
      changes: [[0, 0, { name: 'c', columns: [], rows: [] }, [null]]],
    },
  ],
  state: fc.uniqueArray(table, { minLength: 1, maxLength: 2, selector: (each) => each.name }),
  changes: some(fc.tuple(fc.nat(6), fc.nat(9), table, row), 1),
  source: (state) =>
    fileWith(
      'state.sql',
      `-- A first line that ended in CRLF would say that all do.\n${state.flatMap(create).join(';\n')};\n`,
    ),
  destination: 'restored.sql',
  steps: (state, changes) =>
    changes.flatMap(([kind, index, fresh, cells]) => {
      const target = pick(state, index);
      const [own, [title, type]] = [quoted(target.name), pick(target.columns, index)];
      const first = `WHERE ctid = (SELECT min(ctid) FROM ${own})`;
      const statements = [
        [insert(target, cells)],
        [`UPDATE ${own} SET ${quoted(title)} = ${literal(cells[0], type)} ${first}`],
        [`DELETE FROM ${own} ${first}`],
        create(fresh),
        [`ALTER TABLE ${own} ADD ${quoted(fresh.name)} text DEFAULT ${literal(cells[0], 'text')}`],
        [`CREATE VIEW ${quoted(fresh.name)} AS SELECT ${quoted(title)} FROM ${own}`],
        [`DROP TABLE ${own}`],
      ];
      return statements[kind].map(sql);
    }),
  /** PostgreSQL itself compares each table with the values that went in. */
  async expectRestored({ state, sandbox }) {
    await using session = await clusterOf(sandbox.instance).connect();
    const texts = async (query) => (await session.rows(query)).map(({ line }) => line).sort();
    for (const each of state) {
      const given = each.rows.map((cells) => `SELECT ROW${valuesOf(each, cells)}::text AS line`);
      expect(
        await texts(`SELECT ROW(${namesOf(each)})::text AS line FROM public.${quoted(each.name)}`),
      ).toEqual(given[0] ? await texts(given.join(' UNION ALL ')) : []);
    }
  },
};
