import type { FileVersion } from '#shared/diff.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { byCodeUnit, parentOf, staysInside } from '../../../support/paths.ts';

/** `modified` is in microseconds since 1970: the finest time that Node can set. */
export interface FileEntry extends FileVersion {
  kind: 'file';
  modified: number;
}

export interface FolderEntry {
  kind: 'folder';
  modified: number;
}

export type Entry = FileEntry | FolderEntry;

/** By path. Every folder is listed, except the root. */
export type Entries = ReadonlyMap<string, Entry>;

export const versionOf = ({ hash, size, executable }: FileEntry): FileVersion => ({ hash, size, executable });

/** In this order a folder comes before all that it holds. */
export function sorted<T>(entries: Iterable<[string, T]>): Map<string, T> {
  return new Map([...entries].sort(([a], [b]) => byCodeUnit(a, b)));
}

/** One JSON line for each entry. */
export function serialiseEntries(entries: Entries): Buffer {
  const lines = Array.from(entries, ([path, entry]) => {
    const file = entry.kind === 'file' ? versionOf(entry) : {};
    return Buffer.from(`${JSON.stringify({ path, kind: entry.kind, modified: entry.modified, ...file })}\n`);
  });
  return Buffer.concat(lines);
}

export function parseEntries(stored: Buffer): Entries {
  const entries = new Map<string, Entry>();
  for (const line of stored.toString('utf8').split('\n').slice(0, -1)) {
    const { path, ...entry }: Entry & { path: string } = JSON.parse(line);
    // A workspace may come from anyone, and both of these become paths on disk.
    const placed =
      staysInside(path) && (!path.includes('/') || entries.get(parentOf(path))?.kind === 'folder');
    if (!placed || (entry.kind !== 'folder' && !/^[0-9a-f]{64}$/.test(entry.hash))) {
      throw new TaskwrightError(
        'broken',
        `A stored state lists "${path}" in a way that is not safe to write out on this system.`,
      );
    }
    entries.set(path, entry);
  }
  return entries;
}
