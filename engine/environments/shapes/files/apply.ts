import { describeChange, type FileChange } from '#shared/diff.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { parentOf, staysInside } from '../../../support/paths.ts';
import type { Entries, Entry } from './entries.ts';

/** Times change as they would on disk: what is written is new, and what is only moved keeps its time. */
export function applyChanges(before: Entries, changes: readonly FileChange[], at = new Date()): Entries {
  const entries = new Map(before);
  const now = at.getTime() * 1000;

  // All that goes is taken out first, so that the order of the changes does not matter.
  for (const change of changes) {
    if (change.type === 'file-added' || change.type === 'folder-added') continue;
    const path = change.type === 'file-moved' ? change.from : change.path;
    const kind = change.type === 'folder-removed' ? 'folder' : 'file';
    if (entries.get(path)?.kind !== kind)
      throw misfit(describeChange(change), `there is no ${kind} "${path}"`);
    entries.delete(path);
  }
  for (const change of changes) {
    if (change.type === 'file-removed' || change.type === 'folder-removed') continue;
    if (!staysInside(change.path)) throw misfit(describeChange(change), 'that leaves the root');
    if (entries.has(change.path)) throw misfit(describeChange(change), 'something is there already');
    const kept = change.type === 'file-moved' && !change.before ? before.get(change.from) : undefined;
    const entry: Entry =
      change.type === 'folder-added'
        ? { kind: 'folder', modified: now }
        : { kind: 'file', ...change.after, modified: kept?.modified ?? now };
    entries.set(change.path, entry);
  }
  for (const path of entries.keys()) {
    const folder = parentOf(path);
    if (folder && entries.get(folder)?.kind !== 'folder')
      throw misfit(path, `there is no folder "${folder}"`);
  }
  return entries;
}

function misfit(what: string, why: string): TaskwrightError {
  return new TaskwrightError('bad-input', `The diff does not fit this state (${what}): ${why}.`);
}
