import { type Cell, rowCountOf, storedColumns } from '#shared/database.ts';
import { linesOf } from '../chunks.ts';
import type { Database } from '../database.ts';
import { cellsOf } from '../lines.ts';
import { type Rows, rowChanges } from '../row-diff.ts';
import { type Scene, tableName } from './scene.ts';

/** More rows than this are compared by their hash and count. */
export const MOST_ROWS = 2000;

export type Values = Map<string, Cell>;

/** What happened to the rows of one table. Each list stops just after `MOST_ROWS`. */
export interface TableChange {
  table: string;
  isNew: boolean;
  /** The stored columns that keep their name and type. */
  kept: string[];
  /** The columns that are new, or of a new type. */
  fresh: string[];
  /** The primary key, if it is the same before and after. */
  key: string[];
  added: Values[];
  removed: Values[];
  edited: { before: Values; after: Values }[];
  editedColumns: string[];
}

/** For each table that is there in the end. A partition's rows count as its parent's. */
export function tableChanges(scene: Scene): TableChange[] {
  return scene.after
    .all('relation')
    .filter(({ traits }) => traits.form === 'table' && !traits.bound)
    .map(({ name }) => changeOf(scene, name));
}

export const isTouched = ({ added, removed, edited, fresh, isNew }: TableChange): boolean =>
  isNew || added.length + removed.length + edited.length + fresh.length > 0;

export const isHuge = ({ added, removed, edited }: TableChange): boolean =>
  added.length + removed.length + edited.length > MOST_ROWS;

export const storedRows = (database: Database, table: string): Rows | undefined => {
  const object = [...database.entries.values()].find((each) => each.table && tableName(each) === table);
  return object && database.rowsOf(object.path);
};

export function* valuesOf(rows: Rows | undefined): Generator<Values> {
  if (rows) for (const line of linesOf(rows.table, rows.objects)) yield named(rows, line);
}

function named({ table }: Rows, line: string): Values {
  const cells = cellsOf(line);
  return new Map(storedColumns(table).map(({ name }, at) => [name, cells[at] ?? null]));
}

function changeOf({ before, after, stored }: Scene, table: string): TableChange {
  const isNew = before.get('relation', table)?.traits.form !== 'table';
  const columns = after.all('column', table);
  const old = columns.filter(
    ({ name, traits }) => !isNew && before.get('column', name, table)?.traits.type === traits.type,
  );
  const kept = old.filter(({ traits }) => !traits.computed).map(({ name }) => name);
  const [oldKey = [], key = []] = [stored.before, stored.after].map(
    (each) => storedRows(each, table)?.table.key,
  );
  const change: TableChange = {
    table,
    isNew,
    kept,
    fresh: columns.filter((column) => !old.includes(column)).map(({ name }) => name),
    key: isNew || (`${oldKey}` === `${key}` && key.every((name) => kept.includes(name))) ? key : [],
    added: [],
    removed: [],
    edited: [],
    editedColumns: [],
  };
  const note = <T>(list: T[], item: T): void => void (list.length <= MOST_ROWS && list.push(item));

  const family = new Set([table]);
  for (const parent of family)
    for (const { name, traits } of [...before.all('relation'), ...after.all('relation')])
      if (traits.parent === parent) family.add(name);
  const editedColumns = new Set<string>();
  for (const member of family) {
    const [was, now] = [
      isNew ? undefined : storedRows(stored.before, member),
      storedRows(stored.after, member),
    ];
    if (!was || !now) {
      const list = was ? change.removed : change.added;
      for (const values of valuesOf(was ?? now))
        if (list.length > MOST_ROWS || list.push(values) > MOST_ROWS) break;
      continue;
    }
    if (rowCountOf(was.table) + rowCountOf(now.table) === 0) continue;
    for (const lines of rowChanges(was, now)) {
      const from = lines.before === undefined ? undefined : named(was, lines.before);
      const to = lines.after === undefined ? undefined : named(now, lines.after);
      const differing = from && to ? kept.filter((name) => from.get(name) !== to.get(name)) : undefined;
      if (differing?.length === 0) continue;
      if (from && to && change.key.length > 0) {
        for (const name of differing ?? []) editedColumns.add(name);
        note(change.edited, { before: from, after: to });
        continue;
      }
      if (from) note(change.removed, from);
      if (to) note(change.added, to);
    }
  }
  return { ...change, editedColumns: kept.filter((name) => editedColumns.has(name)) };
}
