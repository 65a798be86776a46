import { type Cell, type Layout, rowCountOf, storedColumns } from '#shared/database.ts';
import { linesIn } from '../../../environments/shapes/tables/chunks.ts';
import { cellsOf } from '../../../environments/shapes/tables/lines.ts';
import { type Rows, rowChanges } from '../../../environments/shapes/tables/row-diff.ts';
import { quoteText } from '../../../environments/shapes/tables/sql.ts';
import { byCodeUnit } from '../../../support/paths.ts';
import type { Watch } from './attempt.ts';
import type { Column, Relation } from './catalog.ts';

/** By column. */
export type Row = ReadonlyMap<string, Cell>;

export interface RowEdit {
  before: Row;
  after: Row;
  /** Those whose value the solution changed. */
  columns: Column[];
}

const MAX_CHANGES = 5000;
const WATCHED_ROWS = 100;
const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;

/** A table of the solved state, with some of the rows that the solution changed, and some that it kept. */
export class Table {
  readonly path: string;
  readonly ref: string;
  readonly isNew: boolean;
  readonly size: number;
  /** Those that can be written. */
  readonly stored: Column[];
  /** Of those, the ones whose values are the same after any honest solution. */
  readonly steady: Column[];
  /** Those that tell a row from the others, if it has a key that is steady. */
  readonly key: Column[];
  readonly added: Row[] = [];
  readonly edited: RowEdit[] = [];
  readonly removed: Row[] = [];
  readonly #now: Rows;
  /** Whether the lists above hold every change. */
  #complete = true;
  #kept: Row[] | undefined;

  constructor(path: string, relation: Relation, was: Rows | undefined, now: Rows, free: ReadonlySet<string>) {
    this.path = path;
    this.ref = relation.ref;
    this.isNew = !was;
    this.size = rowCountOf(now.table);
    this.stored = relation.columns.filter(({ computed }) => !computed);
    this.steady = this.stored.filter(({ name }) => !free.has(name));
    const key = this.steady.filter(({ name }) => now.table.key.includes(name));
    this.key = key.length === now.table.key.length ? key : [];
    this.#now = now;
    this.#compare(was ?? { ...now, table: { ...now.table, chunks: [] } });
  }

  get isChanged(): boolean {
    return this.isNew || this.added.length + this.edited.length + this.removed.length > 0;
  }

  /** The columns that say something, which a generated or identifying one does not. */
  get values(): Column[] {
    return this.steady.filter((column) => !column.serial && !this.key.includes(column));
  }

  /** Rows that the solution left alone, from both ends of the table. */
  get kept(): Row[] {
    if (this.#kept) return this.#kept;
    const { table, objects } = this.#now;
    const ends = new Set([...table.chunks.slice(0, 1), ...(this.#complete ? table.chunks.slice(-1) : [])]);
    const written = new Set([...this.added, ...this.edited.map(({ after }) => after)].map(this.#identity));
    this.#kept = [...ends]
      .flatMap((chunk) => linesIn(chunk, objects))
      .slice(0, this.#complete ? undefined : MAX_CHANGES)
      .map((line) => rowOf(table, line))
      .filter((row) => !written.has(this.#identity(row)));
    return this.#kept;
  }

  /** A condition that finds a row after any replay. Without a key, it finds the row's twins too. */
  where(row: Row): string {
    const comparable = ({ name, category }: Column): boolean =>
      /[NSDBE]/.test(category) && (row.get(name)?.length ?? 0) < 80;
    const terms = (this.key.length > 0 ? this.key : this.steady.filter(comparable)).map((column) => {
      const cell = row.get(column.name) ?? null;
      return cell === null ? `${column.ref} IS NULL` : `${column.ref} = ${literal(column, cell)}`;
    });
    return terms.join(' AND ') || 'true';
  }

  /** Such as "the row of orders where id = 7". */
  describe(row: Row): string {
    return `the row of ${this.ref} where ${this.where(row).split(' AND ').slice(0, 2).join(' and ')}`;
  }

  update(row: Row, cells: readonly (readonly [Column, Cell])[]): string {
    const settings = cells.map(([column, cell]) => `${column.ref} = ${literal(column, cell)}`);
    return `UPDATE ${this.ref} SET ${settings.join(', ')} WHERE ${this.where(row)}`;
  }

  delete(row: Row): string {
    return `DELETE FROM ${this.ref} WHERE ${this.where(row)}`;
  }

  /** `source` is a VALUES list or a query. */
  insert(columns: readonly Column[], source: string): string {
    const overriding = columns.some(({ serial }) => serial) ? ' OVERRIDING SYSTEM VALUE' : '';
    return `INSERT INTO ${this.ref} (${columns.map(({ ref }) => ref).join(', ')})${overriding} ${source}`;
  }

  /** These rows, or else all. */
  watch(...rows: Row[]): Watch {
    const only = this.key.length > 0 ? rows.map((row) => this.where(row)).join(' OR ') : '';
    return watchRows(this.ref, this.steady, only);
  }

  readonly #identity = (row: Row): string => JSON.stringify(this.steady.map(({ name }) => row.get(name)));

  #compare(was: Rows): void {
    let seen = 0;
    for (const change of rowChanges(was, this.#now)) {
      if (seen++ >= MAX_CHANGES) {
        this.#complete = false;
        break;
      }
      const before = change.before === undefined ? undefined : rowOf(was.table, change.before);
      const after = change.after === undefined ? undefined : rowOf(this.#now.table, change.after);
      if (before && after) {
        const columns = this.steady.filter(({ name }) => (before.get(name) ?? null) !== after.get(name));
        if (columns.length > 0) this.edited.push({ before, after, columns });
      } else if (after) this.added.push(after);
      else if (before) this.removed.push(before);
    }
    // A key that moves would put them in another order after each replay.
    if (this.key.length === 0) this.added.sort((a, b) => byCodeUnit(this.#identity(a), this.#identity(b)));
  }
}

function rowOf(layout: Layout, line: string): Row {
  const cells = cellsOf(line);
  return new Map(storedColumns(layout).map(({ name }, at) => [name, cells[at] ?? null]));
}

/** A bare number is a numeric, which a real seldom equals. */
export const literal = ({ category, type }: Column, cell: Cell): string =>
  cell !== null && category === 'N' && type !== 'real' && PLAIN_NUMBER.test(cell) ? cell : quoteText(cell);

/** The first rows, for people to read. The last line speaks for all of them. */
export function watchRows(ref: string, columns: readonly Column[], only = ''): Watch {
  const row = `ROW(${columns.map((column) => column.ref).join(', ')})::text COLLATE "C"`;
  const lines = `SELECT ${row} AS line FROM ${ref}${only && ` WHERE ${only}`}`;
  return {
    title: `rows of ${ref}`,
    query: `WITH lines AS (${lines}) (SELECT line FROM lines ORDER BY 1 LIMIT ${WATCHED_ROWS}) UNION ALL
      SELECT format('%s rows in all, with the checksum %s', count(*), abs(sum(hashtext(line)))) FROM lines
      HAVING count(*) > ${WATCHED_ROWS}`,
  };
}
