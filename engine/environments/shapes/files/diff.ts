import type { FileChange } from '#shared/diff.ts';
import { byCodeUnit, nameOf } from '../../../support/paths.ts';
import { type Entries, type FileEntry, versionOf } from './entries.ts';

type Files = Map<string, FileEntry>;

/** Files with the same key may be one file that moved. With `alone`, only if no other has that key. */
interface Likeness {
  key(path: string, file: FileEntry): string | false;
  alone?: boolean;
}

// From the surest to the least sure. A rename keeps the time, which tells twins and empty files apart.
const LIKENESSES: Likeness[] = [
  { key: (path, file) => `${file.hash}/${file.modified}/${nameOf(path)}` },
  { key: (_, file) => `${file.hash}/${file.modified}` },
  { key: (path, file) => `${file.hash}/${nameOf(path)}` },
  { key: (_, file) => file.size > 0 && file.hash },
  { key: (path) => nameOf(path), alone: true },
];

export function diffEntries(before: Entries, after: Entries): FileChange[] {
  const changes: FileChange[] = [];
  const [removed, added]: [Files, Files] = [new Map(), new Map()];

  for (const [path, was] of before) {
    const now = after.get(path);
    if (was.kind === 'folder') {
      if (now?.kind !== 'folder') changes.push({ type: 'folder-removed', path });
    } else if (now?.kind !== 'file') {
      removed.set(path, was);
    } else if (differ(was, now)) {
      changes.push({ type: 'file-edited', path, before: versionOf(was), after: versionOf(now) });
    }
  }
  for (const [path, now] of after) {
    if (before.get(path)?.kind === now.kind) continue;
    if (now.kind === 'folder') changes.push({ type: 'folder-added', path });
    else added.set(path, now);
  }

  for (const likeness of LIKENESSES)
    for (const move of takeMoves(removed, added, likeness)) changes.push(move);
  for (const [path, file] of removed) changes.push({ type: 'file-removed', path, before: versionOf(file) });
  for (const [path, file] of added) changes.push({ type: 'file-added', path, after: versionOf(file) });
  return changes.sort((a, b) => byCodeUnit(a.path, b.path));
}

const differ = (a: FileEntry, b: FileEntry): boolean => a.hash !== b.hash || a.executable !== b.executable;

/** Pairs removed files with added ones in path order, and takes each pair out of both. */
function* takeMoves(removed: Files, added: Files, likeness: Likeness): Generator<FileChange> {
  const arrivals = byLikeness(added, likeness);
  for (const [key, departed] of byLikeness(removed, likeness)) {
    const arrived = arrivals.get(key) ?? [];
    if (likeness.alone && (departed.length > 1 || arrived.length > 1)) continue;
    for (const [index, [from, was]] of departed.entries()) {
      const match = arrived[index];
      if (!match) break;
      const [path, now] = match;
      removed.delete(from);
      added.delete(path);
      yield {
        type: 'file-moved',
        path,
        from,
        ...(differ(was, now) && { before: versionOf(was) }),
        after: versionOf(now),
      };
    }
  }
}

function byLikeness(files: Files, likeness: Likeness): Map<string, [string, FileEntry][]> {
  const groups = new Map<string, [string, FileEntry][]>();
  for (const pair of files) {
    const key = likeness.key(...pair);
    if (key === false) continue;
    const group = groups.get(key);
    if (group) group.push(pair);
    else groups.set(key, [pair]);
  }
  return groups;
}
