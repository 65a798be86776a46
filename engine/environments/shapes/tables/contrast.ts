import { type DatabaseObject, type ObjectChange, storedColumns } from '#shared/database.ts';
import type { ObjectStore } from '../../../workspace/objects.ts';
import type { Contrast } from '../../snapshot.ts';
import { rowChanges } from './row-diff.ts';

const MOST_ROWS = 100;

/** An object's definition if that changed, and then the first rows that did, under the names of their columns. */
export function contrastObject(change: ObjectChange, objects: ObjectStore): Contrast {
  const was = 'before' in change ? change.before : undefined;
  const now = 'after' in change ? change.after : undefined;
  const rows: Record<keyof Contrast, string[]> = { before: [], after: [] };
  const either = was?.table ?? now?.table;
  if (either) {
    const none = { ...either, chunks: [] };
    let seen = 0;
    for (const { before, after } of rowChanges(
      { table: was?.table ?? none, objects },
      { table: now?.table ?? none, objects },
    )) {
      if (seen++ >= MOST_ROWS) break;
      if (before !== undefined) rows.before.push(before);
      if (after !== undefined) rows.after.push(after);
    }
  }
  const hasRows = rows.before.length + rows.after.length > 0;
  const textOf = (object: DatabaseObject | undefined, own: string[]): string => {
    const definition = object && was?.sql !== now?.sql ? [object.sql] : [];
    const heading =
      hasRows && object?.table
        ? [
            storedColumns(object.table)
              .map(({ name }) => name)
              .join('\t'),
          ]
        : [];
    return [...definition, ...[...heading, ...own].map((line) => line.replaceAll('\t', ' | ')), ''].join(
      '\n',
    );
  };
  return { before: textOf(was, rows.before), after: textOf(now, rows.after) };
}
