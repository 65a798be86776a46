import type { Statement } from '#shared/behaviour.ts';
import type { Cell } from '#shared/database.ts';
import type { Outcome, TableChange } from './trial.ts';

/** A value, or as much of one that moves as can be asked for. The verifier's `cell_fits` reads it. */
export type Wanted = Cell | { is: 'any' | 'now' } | { holds: Record<string, unknown> };

/** The rows, or only their number. */
export type Side = Record<string, Wanted>[] | number;

/** What a statement must do. `denied` is any error, or else no rows and no changes. */
export type Expected =
  | { error: string }
  | { denied: true }
  | { rows?: Wanted[][]; changes: Record<string, { added: Side; removed: Side }> };

/** What the instruction leaves open. */
export interface Leeway {
  isFreeColumn(table: string, column: string, lenient: boolean): boolean;
  /** Without a table, of a statement's result. */
  isFreeWording(text: string, table?: string, column?: string): boolean;
  /** The error's class, if the instruction names its code. */
  askedClassOf(code: string): string | undefined;
}

export const MOST_FROZEN_ROWS = 1000;
const MOST_LENIENT_CHANGES = 25;
const DAY_MS = 86_400_000;
const ANY = { is: 'any' } as const;

/**
 * What holds in every one of some runs, of which the first is the solution's. Undefined if they differ by more
 * than values: in whether they fail, or in how many rows they reach.
 */
export function expectedOf(statement: Statement, runs: Outcome[], leeway: Leeway): Expected | undefined {
  const [first] = runs;
  const shapes = new Set(
    runs.map((run) => JSON.stringify(refusalOf(statement, run, leeway) ?? shapeOf(run))),
  );
  if (!first || shapes.size > 1) return undefined;
  const refusal = refusalOf(statement, first, leeway);
  if (refusal) return refusal;

  const { lenient = false, role } = statement;
  const worded = (cell: Wanted, table?: string, column?: string): Wanted =>
    lenient && typeof cell === 'string' && leeway.isFreeWording(cell, table, column) ? ANY : cell;
  const sideOf = (table: string, change: TableChange, side: 'added' | 'removed'): Side => {
    const { length } = change[side];
    // What a role's statement shows is which rows it may reach.
    const most = !lenient ? MOST_FROZEN_ROWS : role ? 0 : MOST_LENIENT_CHANGES;
    if (length > most) return length;
    const versions = runs.map((run) => run.changes.get(table)?.[side] ?? []);
    return steady(versions, side === 'added' ? change.removed : change[side]).map((row) =>
      Object.fromEntries(
        change.columns.flatMap((column, at) =>
          leeway.isFreeColumn(table, column, lenient)
            ? []
            : [[column, worded(row[at] ?? null, table, column)]],
        ),
      ),
    );
  };
  const changes = Array.from(first.changes, ([table, change]) => [
    table,
    { added: sideOf(table, change, 'added'), removed: sideOf(table, change, 'removed') },
  ]);
  const rows = steady(runs.map((run) => run.rows)).map((row) => row.map((cell) => worded(cell)));
  return { ...(givesRows(first) && { rows }), changes: Object.fromEntries(changes) };
}

/** A function that returns nothing gives one empty value, and another way to write it might give anything. */
const givesRows = ({ columns, rows, changes }: Outcome): boolean =>
  columns.length > 0 && !(changes.size > 0 && JSON.stringify(rows) === '[[""]]');

export const isDenied = ({ rows, changes }: Outcome): boolean => rows.length === 0 && changes.size === 0;

function refusalOf({ lenient, role }: Statement, run: Outcome, leeway: Leeway): Expected | undefined {
  if (lenient && role && isDenied(run)) return { denied: true };
  const code = run.error?.code;
  if (!code) return undefined;
  return { error: lenient ? (leeway.askedClassOf(code) ?? 'any') : code.slice(0, 2) };
}

const shapeOf = ({ rows, changes }: Outcome): unknown => [
  rows.length,
  Array.from(changes, ([table, { added, removed }]) => [table, added.length, removed.length]),
];

/** The first version's rows, with each value loosened that another version lacks. No `former` one is a stamp. */
function steady([rows = [], ...others]: Cell[][][], former: Cell[][] = []): Wanted[][] {
  const columnsOf = (some: Cell[][]): Set<Cell>[] =>
    (rows[0] ?? []).map((_, at) => new Set(some.map((row) => row[at] ?? null)));
  const [theirs, old] = [others.map(columnsOf), columnsOf(former)];
  return rows.map((row) =>
    row.map((cell, at): Wanted => {
      const lacking = theirs.flatMap((columns) => (columns[at]?.has(cell) ? [] : [[...(columns[at] ?? [])]]));
      if (cell === null || lacking.length === 0) return cell;
      if (isRecent(cell) && !old[at]?.has(cell)) return { is: 'now' };
      const fields = Object.entries(fieldsOf(cell)).filter(([name, value]) =>
        lacking.every((cells) => cells.some((other) => sameJson(fieldsOf(other)[name], value))),
      );
      return fields.length > 0 ? { holds: Object.fromEntries(fields) } : ANY;
    }),
  );
}

const sameJson = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

const isRecent = (text: string): boolean =>
  /^\d{4}-\d\d-\d\d/.test(text) &&
  Math.abs(Date.parse(text.slice(0, 10)) + DAY_MS / 2 - Date.now()) < DAY_MS * 0.51;

function fieldsOf(text: Cell): Record<string, unknown> {
  try {
    return text?.startsWith('{') ? JSON.parse(text) : {};
  } catch {
    return {};
  }
}
