import { escapePattern } from '../../../../support/patterns.ts';
import type { Database } from '../database.ts';
import { take, tally } from '../row-diff.ts';
import type { Thing } from './catalog.ts';
import type { Scene } from './scene.ts';
import { storedRows, valuesOf } from './table-change.ts';

/** By new column of an end state, since the answer may take a scan of its table. */
const renames = new WeakMap<Thing, boolean>();

/**
 * Whether the solver designs this column. Then it must have only what the instruction speaks of. A column that
 * was there, perhaps under another name, must have all that the solution leaves it with.
 */
export function isDesigned(scene: Scene, table: string, column: string): boolean {
  const { before, after } = scene;
  const gone = before.all('column').filter((each) => !after.has(each));
  if (!before.get('relation', table))
    return !gone.some(({ name, on }) => name === column && !after.get('relation', on));
  if (before.get('column', column, table)) return false;
  const own = after.get('column', column, table);
  if (!own) return true;
  const alike = gone.filter(({ on, traits }) => on === table && traits.type === own.traits.type);
  if (!renames.has(own))
    renames.set(
      own,
      alike.some((old) => isRenamed(scene, old, own)),
    );
  return !renames.get(own);
}

function isRenamed({ stored, calls, phrasing }: Scene, old: Thing, now: Thing): boolean {
  const [from, to] = [old, now].map(({ name }) => `"?${escapePattern(name)}"?`);
  const saysSo = new RegExp(String.raw`\brename\s+(?:column\s+)?${from}\s+to\s+${to}(?!\w)`, 'i').test(calls);
  // A task may rename a column and also change its values.
  if (saysSo && (phrasing.speaksOf('renaming') || !/\bupdate\b/i.test(calls))) return true;
  const left = tally(cellsIn(stored.before, old));
  if (left.size === 0) return saysSo;
  for (const cell of cellsIn(stored.after, now)) if (!take(left, cell)) return false;
  return left.size === 0;
}

/** Those that are not NULL. */
function* cellsIn(database: Database, { on, name }: Thing): Generator<string> {
  for (const row of valuesOf(storedRows(database, on))) {
    const cell = row.get(name);
    if (typeof cell === 'string') yield cell;
  }
}
