import { type Cell, type Column, type Layout, storedColumns } from '#shared/database.ts';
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

interface Sides {
  was?: Cell[];
  now?: Cell[];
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

/** The key comes first, then what was edited, so that both are in sight. Columns that were dropped are there too. */
export function pageOfChanges(before: Rows | undefined, after: Rows | undefined, span: Span): Page {
  const changes: RowChange[] = [];
  let skipped = 0;
  for (const change of changesBetween(before, after)) {
    if (skipped++ >= span.offset && changes.push(change) === span.limit) break;
  }
  const sidesIn = (columns: Column[]): Sides[] => {
    const [readOld, readNew] = [before, after].map(
      (rows) => rows && projection(rows.table, { columns, key: [] }),
    );
    return changes.map((change) => ({
      was: change.before === undefined ? undefined : readOld && cellsOf(readOld(change.before)),
      now: change.after === undefined ? undefined : readNew && cellsOf(readNew(change.after)),
    }));
  };
  const [olds = [], news = []] = [before, after].map((rows) => rows && storedColumns(rows.table));
  const all = [...news, ...olds.filter(({ name }) => !news.some((column) => column.name === name))];
  const sides = sidesIn(all);
  const key = all.filter(({ name }) => (after ?? before)?.table.key.includes(name));
  const edited = all.filter(
    (_, at) => at < news.length && sides.some(({ was, now }) => was && now && was[at] !== now[at]),
  );
  const columns = [...new Set([...key, ...edited, ...all])];
  return { columns, rows: sidesIn(columns).map((row) => rowOf(row, news.length)) };
}

function* changesBetween(before: Rows | undefined, after: Rows | undefined): Generator<RowChange> {
  if (before && after) yield* rowChanges(before, after);
  else if (before) for (const line of linesOf(before.table, before.objects)) yield { before: line };
  else if (after) for (const line of linesOf(after.table, after.objects)) yield { after: line };
}

/** Columns past the first `kept` were dropped, which edits no row. */
function rowOf({ was, now }: Sides, kept: number): Page['rows'][number] {
  if (!was || !now) return { change: was ? 'removed' : 'added', cells: (was ?? now ?? []).map(shorten) };
  const cells = [...now.slice(0, kept), ...was.slice(kept)].map(shorten);
  const edited = was.slice(0, kept).flatMap((cell, at) => (cell === now[at] ? [] : [[at, shorten(cell)]]));
  return { change: 'edited', cells, before: Object.fromEntries(edited) };
}
