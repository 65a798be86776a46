import { z } from 'zod';
import { count, sample } from './format.ts';

/** A generated column's values are not stored, since the server works them out. */
export const Column = z.object({ name: z.string(), type: z.string(), generated: z.boolean().optional() });
export type Column = z.infer<typeof Column>;

/** Some rows, as the lines that `COPY` writes. */
export const Chunk = z.object({ hash: z.string(), size: z.int(), rows: z.int() });
export type Chunk = z.infer<typeof Chunk>;

const Layout = z.object({
  columns: z.array(Column),
  /** The primary key. Without one, the rows are a multiset. */
  key: z.array(z.string()),
});
export type Layout = z.infer<typeof Layout>;

/** The rows are in the order of their key, or else of all their values. */
export const Table = Layout.extend({ chunks: z.array(Chunk) });
export type Table = z.infer<typeof Table>;

const Definition = z.object({
  /** As `pg_dump` calls it, in lower case, such as "table", "fk constraint" or "acl". Also "role" and "membership". */
  kind: z.string(),
  schema: z.string().optional(),
  name: z.string(),
  /** The statements that make it. */
  sql: z.string(),
});

/** Anything in a database that has a definition: a table, an index, a role, the grants on one thing. */
export const DatabaseObject = Definition.extend({
  path: z.string(),
  /** Of a table, or of a materialized view that has been filled. */
  table: Table.optional(),
  /** The statement that sets a sequence. It is stored and restored, but diffs ignore it. */
  position: z.string().optional(),
});
export type DatabaseObject = z.infer<typeof DatabaseObject>;

/** What is no change, but is needed to make the same database again. The first change of a diff carries it. */
const Rest = z.object({
  /** The paths, in an order in which the objects can be made. Left out, new objects come last. */
  order: z.array(z.string()).optional(),
  /** By path. */
  positions: z.record(z.string(), z.string()).optional(),
});

export const RowCounts = z.object({ added: z.int(), edited: z.int(), removed: z.int() });
export type RowCounts = z.infer<typeof RowCounts>;

const Changed = Rest.extend({ path: z.string(), rows: RowCounts.optional() });

/** Changes to a part whose shape is tables. A table's one change covers its definition and its rows. */
export const ObjectChange = z.discriminatedUnion('type', [
  Changed.extend({ type: z.literal('object-added'), after: DatabaseObject }),
  Changed.extend({ type: z.literal('object-edited'), before: DatabaseObject, after: DatabaseObject }),
  Changed.extend({ type: z.literal('object-removed'), before: DatabaseObject }),
]);
export type ObjectChange = z.infer<typeof ObjectChange>;

/** With a layout, `added` is every row. Otherwise the rest stay, and an edited row is in both lists. */
const InlineRows = z.strictObject({
  layout: Layout.optional(),
  added: z.array(z.string()).default([]),
  removed: z.array(z.string()).default([]),
});

export const InlineObjectChange = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.enum(['object-added', 'object-edited']),
    path: z.string(),
    /** Left out if it stays as it was. */
    definition: Definition.optional(),
    /** Null where there are none any more. */
    rows: InlineRows.nullable().optional(),
    ...Rest.shape,
  }),
  z.strictObject({ type: z.literal('object-removed'), path: z.string(), ...Rest.shape }),
]);
export type InlineObjectChange = z.infer<typeof InlineObjectChange>;

/** A value as PostgreSQL prints it, or null. */
export type Cell = string | null;

export const rowCountOf = ({ chunks }: Table): number => chunks.reduce((sum, { rows }) => sum + rows, 0);

export const storedColumns = ({ columns }: Layout): Column[] => columns.filter(({ generated }) => !generated);

const NOUNS: Record<string, string> = {
  acl: 'grants on',
  'default acl': 'default grants',
  'fk constraint': 'foreign key',
  'row security': 'row security on',
  comment: 'comment on',
};

export const describeObject = ({ kind, schema, name }: DatabaseObject): string =>
  `${NOUNS[kind] ?? kind} ${schema && schema !== 'public' ? `${schema}.` : ''}${name}`;

/** The object as a change leaves it, or as it was if it is removed. */
export const objectOf = (change: ObjectChange): DatabaseObject =>
  'after' in change ? change.after : change.before;

/** What became of a table's columns and rows. */
export function describeDetails(change: ObjectChange): string {
  const columns =
    change.type === 'object-edited' ? describeColumns(change.before.table, change.after.table) : [];
  const rows = Object.entries(change.rows ?? {})
    .filter(([, amount]) => amount > 0)
    .map(([what, amount]) => `${count(amount, 'row')} ${what}`);
  return [...columns, ...rows].join(', ');
}

export function describeObjectChange(change: ObjectChange): string {
  const details = change.type === 'object-removed' ? '' : describeDetails(change);
  return `${change.type.replace('object-', '')} ${describeObject(objectOf(change))}${details && ` (${details})`}`;
}

function describeColumns(before: Table | undefined, after: Table | undefined): string[] {
  if (!before || !after) return [];
  const typeIn = ({ columns }: Table, name: string): string | undefined =>
    columns.find((column) => column.name === name)?.type;
  const changed = {
    added: after.columns.filter(({ name }) => !typeIn(before, name)),
    removed: before.columns.filter(({ name }) => !typeIn(after, name)),
    retyped: after.columns.filter(({ name, type }) => (typeIn(before, name) ?? type) !== type),
  };
  return Object.entries(changed)
    .filter(([, columns]) => columns.length > 0)
    .map(([what, columns]) => `column ${sample(columns.map(({ name }) => name))} ${what}`);
}
