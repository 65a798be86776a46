import type { Cell } from '#shared/database.ts';
import { quoteName, quoteText } from '../../../sql.ts';

export interface ColumnFacts {
  name: string;
  /** PostgreSQL's letter for the family of its type, such as N for numbers and S for strings. */
  category: string;
  type: string;
  required: boolean;
  defaulted: boolean;
  computed: boolean;
  serial: boolean;
  scale: number;
  length: number | null;
  key: boolean;
  unique: boolean;
  labels: string[];
  parent: { table: string; column: string } | null;
  /** Another honest solution may lack it, or have other values in it. No statement names it. */
  open: boolean;
  /** A few of its values, the commonest first. */
  values: string[];
  distinct: number;
  least: Cell;
  greatest: Cell;
}

export type Row = Record<string, Cell>;

export interface Relation {
  /** With its schema, quoted where it must be. */
  sql: string;
  schema: string;
  name: string;
  kind: string;
  /** Of its rows, by the planner. */
  estimate: number;
}

/** A table of the solved state, with enough of its data to write statements about. */
export interface TableFacts extends Relation {
  columns: ColumnFacts[];
  size: number;
  /** A spread of its rows. */
  rows: Row[];
}

/** Whose values can be compared with `=`. */
export const isPlain = ({ category, type }: ColumnFacts): boolean =>
  'NSEBD'.includes(category) || type === 'uuid';

export const settable = ({ columns }: TableFacts): ColumnFacts[] =>
  columns.filter(({ open, computed }) => !open && !computed);

/** The columns that tell a row from the others in any honest solution. */
export function identityOf(table: TableFacts): ColumnFacts[] {
  const key = table.columns.filter((column) => column.key);
  return key.length > 0 && !key.some(({ open }) => open) ? key : settable(table).filter(isPlain);
}

export function conditionFor(table: TableFacts, row: Row): string {
  const terms = identityOf(table)
    .filter(({ name }) => name in row)
    .map(
      ({ name }) =>
        `${quoteName(name)} ${row[name] === null ? 'IS NULL' : `= ${quoteText(row[name] ?? null)}`}`,
    );
  return terms.join(' AND ') || 'true';
}

export function insertOf(table: TableFacts, ...rows: Row[]): string {
  const columns = settable(table).filter(({ name }) => name in (rows[0] ?? {}));
  if (columns.length === 0) return `INSERT INTO ${table.sql} DEFAULT VALUES`;
  const tuples = rows.map((row) => `(${columns.map(({ name }) => quoteText(row[name] ?? null)).join(', ')})`);
  const overriding = columns.some(({ serial }) => serial) ? ' OVERRIDING SYSTEM VALUE' : '';
  const names = columns.map(({ name }) => quoteName(name)).join(', ');
  return `INSERT INTO ${table.sql} (${names})${overriding} VALUES ${tuples.join(', ')}`;
}

/** Without rows, of every row. */
export function updateOf(table: TableFacts, column: string, value: Cell, ...rows: Row[]): string {
  const where = rows.map((row) => conditionFor(table, row)).join(' OR ');
  return `UPDATE ${table.sql} SET ${quoteName(column)} = ${quoteText(value)}${where && ` WHERE ${where}`}`;
}

export const deleteOf = (table: TableFacts, row: Row): string =>
  `DELETE FROM ${table.sql} WHERE ${conditionFor(table, row)}`;
