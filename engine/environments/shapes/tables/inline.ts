import { isDeepStrictEqual } from 'node:util';
import type { DatabaseObject, InlineObjectChange, ObjectChange, Table } from '#shared/database.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { ObjectStore } from '../../../workspace/objects.ts';
import { ChunkWriter, linesOf } from './chunks.ts';
import type { Database } from './database.ts';
import { compareRows, sortColumns } from './lines.ts';
import { countRows, rowChanges, sameLayout, take, tally } from './row-diff.ts';

type InlineRows = Extract<
  InlineObjectChange,
  { definition?: unknown; type: 'object-added' | 'object-edited' }
>['rows'];

/** `objects` holds the rows from before the change too. */
export function inlineChange(change: ObjectChange, objects: ObjectStore): InlineObjectChange {
  const { path, order, positions } = change;
  const rest = { path, ...(order && { order }), ...(positions && { positions }) };
  if (change.type === 'object-removed') return { type: change.type, ...rest };
  const before = change.type === 'object-edited' ? change.before : undefined;
  const { kind, schema, name, sql, table } = change.after;
  return {
    type: change.type,
    ...rest,
    ...(sql !== before?.sql && { definition: { kind, ...(schema && { schema }), name, sql } }),
    ...(!isDeepStrictEqual(table, before?.table) && { rows: inlineRows(before?.table, table, objects) }),
  };
}

function inlineRows(before: Table | undefined, after: Table | undefined, objects: ObjectStore): InlineRows {
  if (!after) return null;
  const { columns, key } = after;
  if (!before || !sameLayout(before, after))
    return { layout: { columns, key }, added: [...linesOf(after, objects)], removed: [] };
  const changes = [...rowChanges({ table: before, objects }, { table: after, objects })];
  return {
    added: changes.flatMap((row) => row.after ?? []),
    removed: changes.flatMap((row) => row.before ?? []),
  };
}

export function resolveChange(
  change: InlineObjectChange,
  database: Database,
  objects: ObjectStore,
): ObjectChange {
  const { path, order, positions } = change;
  const rest = { path, order, positions };
  const was = database.rowsOf(path);
  if (change.type === 'object-removed')
    return { type: change.type, ...rest, before: database.get(path), rows: was && countRows(was, undefined) };

  const before = change.type === 'object-edited' ? database.get(path) : undefined;
  const definition = change.definition ?? before;
  if (!definition) throw misfit(path, 'is added with no definition');
  const { kind, schema, name, sql } = definition;
  const table = change.rows === undefined ? before?.table : resolveRows(change.rows, database, path, objects);
  const after: DatabaseObject = { path, kind, schema, name, sql, table, position: before?.position };
  const rows = table && countRows(was, { table, objects });
  return before
    ? { type: 'object-edited', ...rest, before, after, rows }
    : { type: 'object-added', ...rest, after, rows };
}

function resolveRows(
  rows: InlineRows,
  database: Database,
  path: string,
  objects: ObjectStore,
): Table | undefined {
  if (!rows) return undefined;
  const base = rows.layout ? { ...rows.layout, chunks: [] } : database.rowsOf(path)?.table;
  if (!base) throw misfit(path, 'has no rows to change');
  const sort = sortColumns(base);
  const added = rows.added
    .map((line) => ({ line, fields: line.split('\t') }))
    .sort((a, b) => compareRows(a.fields, sort, b.fields));
  const removed = tally(rows.removed);
  const writer = new ChunkWriter(objects);
  let done = 0;
  for (const line of linesOf(base, database.objects)) {
    if (take(removed, line)) continue;
    for (
      let next = added[done];
      next && compareRows(next.fields, sort, line.split('\t')) < 0;
      next = added[++done]
    )
      writer.add(next.line);
    writer.add(line);
  }
  for (const { line } of added.slice(done)) writer.add(line);
  if (removed.size > 0) throw misfit(path, 'lacks a row that is to be edited or removed');
  return { columns: base.columns, key: base.key, chunks: writer.finish() };
}

const misfit = (path: string, cause: string): Error =>
  new TaskwrightError('bad-input', `The change does not fit: ${path} ${cause}.`);
