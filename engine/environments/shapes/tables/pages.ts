import { type Cell, type Layout, storedColumns } from '#shared/database.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Page } from '#shared/schema.ts';
import { linesIn, linesOf } from './chunks.ts';
import type { Database } from './database.ts';
import { cellsOf, projection } from './lines.ts';
import { Outline } from './outline.ts';
import { type RowChange, type Rows, rowChanges } from './row-diff.ts';

const MOST_CHARACTERS = 1000;

export interface Span {
  offset: number;
  limit: number;
}

const shorten = (cell: Cell): Cell =>
  cell && cell.length > MOST_CHARACTERS ? `${cell.slice(0, MOST_CHARACTERS)}…` : cell;

/** Reads only the chunks that hold these rows. A partitioned table's are those of its partitions, in turn. */
export function readRows(
  database: Database,
  path: string,
  { offset, limit }: Span,
  outline = new Outline(database),
): { layout: Layout; lines: string[] } {
  const object = database.get(path);
  const tables = outline.holdersOf(object).flatMap(({ table }) => table ?? []);
  const layout = object.table ?? tables[0];
  if (!layout) throw new TaskwrightError('bad-input', `${path} stores no rows. Query it in a sandbox.`);
  const lines: string[] = [];
  let start = 0;
  for (const table of tables) {
    const project = projection(table, layout);
    for (const chunk of table.chunks) {
      const [from, to] = [Math.max(0, offset - start), Math.min(chunk.rows, offset + limit - start)];
      if (from < to) lines.push(...linesIn(chunk, database.objects).slice(from, to).map(project));
      start += chunk.rows;
    }
  }
  return { layout, lines };
}

export function pageOfRows(database: Database, path: string, span: Span): Page {
  const { layout, lines } = readRows(database, path, span);
  return {
    columns: storedColumns(layout),
    rows: lines.map((line) => ({ cells: cellsOf(line).map(shorten) })),
  };
}

/** The columns are the table's as it is now, and then those that it lost. */
export function pageOfChanges(before: Rows | undefined, after: Rows | undefined, span: Span): Page {
  const [olds = [], news = []] = [before, after].map((rows) => rows && storedColumns(rows.table));
  const columns = [...news, ...olds.filter(({ name }) => !news.some((column) => column.name === name))];
  const [readOld, readNew] = [olds, news].map((own) =>
    projection({ columns: own, key: [] }, { columns, key: [] }),
  );
  const rows: Page['rows'] = [];
  let skipped = 0;
  for (const change of changesBetween(before, after)) {
    if (skipped++ < span.offset) continue;
    const was = change.before === undefined ? undefined : readOld && cellsOf(readOld(change.before));
    const now = change.after === undefined ? undefined : readNew && cellsOf(readNew(change.after));
    if (rows.push(rowOf(was, now)) === span.limit) break;
  }
  return { columns, rows };
}

function* changesBetween(before: Rows | undefined, after: Rows | undefined): Generator<RowChange> {
  if (before && after) yield* rowChanges(before, after);
  else if (before) for (const line of linesOf(before.table, before.objects)) yield { before: line };
  else if (after) for (const line of linesOf(after.table, after.objects)) yield { after: line };
}

function rowOf(was: Cell[] | undefined, now: Cell[] | undefined): Page['rows'][number] {
  const cells = (now ?? was ?? []).map(shorten);
  if (!was || !now) return { change: was ? 'removed' : 'added', cells };
  const edited = was.flatMap((cell, at) => (cell === now[at] ? [] : [[at, shorten(cell)]]));
  return { change: 'edited', cells, before: Object.fromEntries(edited) };
}
