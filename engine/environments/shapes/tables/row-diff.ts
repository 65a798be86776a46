import { isDeepStrictEqual } from 'node:util';
import { type Layout, type RowCounts, rowCountOf, type Table } from '#shared/database.ts';
import type { ObjectStore } from '../../../workspace/objects.ts';
import { linesOf } from './chunks.ts';
import { compareRows, projection, sortColumns } from './lines.ts';

/** A table's rows, and where they are kept. */
export interface Rows {
  table: Table;
  objects: ObjectStore;
}

/** Each line has its own table's columns. An added row has no `before`, and a removed one no `after`. */
export interface RowChange {
  before?: string;
  after?: string;
}

export const sameLayout = (a: Layout, b: Layout): boolean =>
  isDeepStrictEqual([a.columns, a.key], [b.columns, b.key]);

/** Rows are matched by key, or else by all of their values. Dropping a column, or adding an empty one, edits none. */
export function rowChanges(before: Rows, after: Rows): Iterable<RowChange> {
  const orderOf = ({ table }: Rows): unknown =>
    sortColumns(table).map(({ name, integer }) => [name, integer]);
  if (!isDeepStrictEqual(orderOf(before), orderOf(after))) return unorderedChanges(before, after);
  return sameLayout(before.table, after.table)
    ? orderedChanges(without(before, after), without(after, before))
    : orderedChanges(before, after);
}

export function countRows(before: Rows | undefined, after: Rows | undefined): RowCounts {
  const [was = 0, now = 0] = [before, after].map((rows) => rows && rowCountOf(rows.table));
  if (!before || !after || was === 0 || now === 0) return { added: now, edited: 0, removed: was };
  const counts = { added: 0, edited: 0, removed: 0 };
  for (const change of rowChanges(before, after)) {
    counts[change.before === undefined ? 'added' : change.after === undefined ? 'removed' : 'edited']++;
  }
  return counts;
}

/** A chunk that both have holds no change. Without a key, a table may have one chunk several times. */
function without({ table, objects }: Rows, other: Rows): Rows {
  const shared = tally(other.table.chunks.map(({ hash }) => hash));
  return { table: { ...table, chunks: table.chunks.filter(({ hash }) => !take(shared, hash)) }, objects };
}

function* orderedChanges(before: Rows, after: Rows): Generator<RowChange> {
  const [oldSort, newSort] = [sortColumns(before.table), sortColumns(after.table)];
  const [olds, news] = [linesOf(before.table, before.objects), linesOf(after.table, after.objects)];
  const project = projection(before.table, after.table);
  const next = (lines: Generator<string>): string | undefined => lines.next().value;
  let [was, now] = [next(olds), next(news)];
  while (was !== undefined || now !== undefined) {
    const same = was !== undefined && project(was) === now;
    const order = same
      ? 0
      : was === undefined
        ? 1
        : now === undefined
          ? -1
          : compareRows(was.split('\t'), oldSort, now.split('\t'), newSort);
    if (!same) yield { before: order <= 0 ? was : undefined, after: order >= 0 ? now : undefined };
    if (order <= 0) was = next(olds);
    if (order >= 0) now = next(news);
  }
}

/** The two are sorted differently, as when a key is added, so one of them is held in memory. */
function* unorderedChanges(before: Rows, after: Rows): Generator<RowChange> {
  const kept = after.table.columns.filter(({ name, generated }) =>
    before.table.columns.some((column) => column.name === name && !column.generated && !generated),
  );
  const [olds, news] = [before, after].map(({ table, objects }) => {
    const project = projection(table, { columns: kept, key: [] });
    return function* (): Generator<[line: string, values: string]> {
      for (const line of linesOf(table, objects)) yield [line, project(line)];
    };
  });
  if (!olds || !news) return;
  const unmatched = tally(Array.from(olds(), ([, values]) => values));
  for (const [line, values] of news()) if (!take(unmatched, values)) yield { after: line };
  for (const [line, values] of olds()) if (take(unmatched, values)) yield { before: line };
}

export function tally(texts: Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}

/** Whether one was left to take. */
export function take(counts: Map<string, number>, text: string): boolean {
  const left = counts.get(text) ?? 0;
  if (left > 1) counts.set(text, left - 1);
  else counts.delete(text);
  return left > 0;
}
