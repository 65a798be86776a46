import type { Cell } from '#shared/database.ts';
import type { Draw } from '../../../support/draw.ts';
import { otherText, quote } from '../alter.ts';
import { type Attempt, attempt } from './attempt.ts';
import type { Column } from './catalog.ts';
import type { Row, Table } from './table.ts';

/** Constraints may refuse a row or a value, so there are a few tries at each thing. */
export const TRIES = 4;

/** Values of a column's type that nobody could take for this one, the nearest first. */
function otherCells(table: Table, column: Column, cell: Cell): Cell[] {
  const rows = [...table.added, ...table.edited.map(({ after }) => after), ...table.kept];
  const borrowed = rows.find((row) => (row.get(column.name) ?? cell) !== cell)?.get(column.name);
  const made = cell === null ? [] : [nearMiss(column, cell)];
  const cells = column.foreign ? [borrowed, ...made] : [...made, borrowed];
  return [...cells, null].filter((other): other is Cell => other !== undefined && other !== cell);
}

function nearMiss({ category, type }: Column, cell: string): string | undefined {
  if (category === 'B') return cell === 't' ? 'f' : 't';
  // Whole units, since a changed decimal could be taken for rounding.
  if (category === 'N' || category === 'T') return cell.replace(/\d+/, (whole) => String(BigInt(whole) + 1n));
  if (category === 'D') return cell.replace(/^\d{4}/, (year) => String(Number(year) - 4));
  if (type.startsWith('json')) return cell.replace(/(?<=: ?)("[^"\\]+"|\d+)/, otherText);
  return category === 'S' || category === 'A' ? otherText(cell) : undefined;
}

const show = ({ category }: Column, cell: Cell): string =>
  cell === null ? 'NULL' : category === 'N' ? cell : quote(cell);

/** Ways to give one of these rows another value in a column. */
export function changeCell(place: string, table: Table, rows: Row[], column: Column, draw: Draw): Attempt[] {
  const filled = rows.filter((row) => row.get(column.name) !== null);
  return draw.sample(filled.length > 0 ? filled : rows, 2).flatMap((row) => {
    const cell = row.get(column.name) ?? null;
    return otherCells(table, column, cell).map((other) =>
      attempt(
        place,
        `In ${table.describe(row)}, ${column.ref} is ${show(column, other)} and not ${show(column, cell)}.`,
        table.update(row, [[column, other]]),
        table.watch(row),
      ),
    );
  });
}

/** Ways to delete one of these rows. */
export const deleteRow = (place: string, table: Table, rows: Row[], draw: Draw): Attempt[] =>
  draw
    .sample(rows, TRIES)
    .map((row) => attempt(place, `${table.describe(row)} is gone.`, table.delete(row), table.watch(row)));

/** One list of ways for each column in which the solution wrote values. */
export function* changeWritten(
  place: string,
  table: Table,
  draw: Draw,
  wanted: (column: Column) => boolean,
): Generator<Attempt[]> {
  const foreignKeys = table.key.filter(({ foreign }) => foreign);
  for (const column of draw.sample([...table.values, ...foreignKeys].filter(wanted))) {
    const edited = table.edited.filter(({ columns }) => columns.includes(column)).map(({ after }) => after);
    for (const rows of [edited, table.added]) yield changeCell(place, table, rows, column, draw);
  }
}
