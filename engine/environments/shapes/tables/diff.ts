import { isDeepStrictEqual } from 'node:util';
import type { DatabaseObject, ObjectChange } from '#shared/database.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Database } from './database.ts';
import { countRows } from './row-diff.ts';

export function diffDatabases(before: Database, after: Database): ObjectChange[] {
  const rowsOf = (path: string): Pick<ObjectChange, 'rows'> => {
    const [was, now] = [before.rowsOf(path), after.rowsOf(path)];
    return was || now ? { rows: countRows(was, now) } : {};
  };
  const changes: ObjectChange[] = [];
  for (const [path, now] of after.entries) {
    const was = before.entries.get(path);
    if (!was) changes.push({ type: 'object-added', path, after: now, ...rowsOf(path) });
    else if (was.sql !== now.sql || !isDeepStrictEqual(was.table, now.table))
      changes.push({ type: 'object-edited', path, before: was, after: now, ...rowsOf(path) });
  }
  for (const [path, was] of before.entries) {
    if (!after.entries.has(path))
      changes.push({ type: 'object-removed', path, before: was, ...rowsOf(path) });
  }

  const [first] = changes;
  if (!first) return changes;
  const order = [...after.entries.keys()];
  if (!isDeepStrictEqual([...applyChanges(before, changes).keys()], order)) first.order = order;
  const moved = movedPositions(before, after);
  if (moved.length > 0) first.positions = Object.fromEntries(moved);
  return changes;
}

export const movedPositions = (before: Database, after: Database): [path: string, position: string][] =>
  [...after.entries.values()].flatMap(({ path, position }) =>
    position && position !== before.entries.get(path)?.position ? [[path, position]] : [],
  );

export function applyChanges(
  database: Database,
  changes: readonly ObjectChange[],
): Map<string, DatabaseObject> {
  const entries = new Map(database.entries);
  for (const change of changes) {
    if (entries.has(change.path) === (change.type === 'object-added')) {
      const cause = change.type === 'object-added' ? 'is there already' : 'is not there';
      throw new TaskwrightError('bad-input', `The change does not fit: ${change.path} ${cause}.`);
    }
    if (change.type === 'object-removed') entries.delete(change.path);
    else entries.set(change.path, change.after);
  }
  for (const [path, position] of changes.flatMap(({ positions = {} }) => Object.entries(positions))) {
    const sequence = entries.get(path);
    if (sequence) entries.set(path, { ...sequence, position });
  }
  const order = changes.find((change) => change.order)?.order ?? [];
  const listed = order.flatMap((path) => entries.get(path) ?? []);
  return new Map([...listed, ...entries.values()].map((object) => [object.path, object]));
}
