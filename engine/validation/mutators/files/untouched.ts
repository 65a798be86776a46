import { nameOf, parentOf } from '#shared/paths.ts';
import type { FileTree } from '../../../environments/shapes/files/file-tree.ts';

/** What the solution left alone, sorted by its names alone: no file is read. */
export interface Untouched {
  /** What the outputs were likely made from: the files that are named, or else those in a named folder. */
  inputs: StoredFile[];
  /** In a folder where something changed. */
  neighbours: StoredFile[];
  distant: StoredFile[];
  byFolder: Map<string, StoredFile[]>;
  emptyFolders: { path: string }[];
}

export interface StoredFile {
  path: string;
  hash: string;
  size: number;
}

/** The Finder rewrites these at will, so no verifier can hold a solver to them. */
export const isLitter = (path: string): boolean => nameOf(path) === '.DS_Store';

/** `mentions` is any text that may name an input. */
export function findUntouched(tree: FileTree, changed: ReadonlySet<string>, mentions: string): Untouched {
  const words = new Set(mentions.match(/[\p{L}\p{N}_.-]*[\p{L}\p{N}_]/gu));
  const isNamed = (name: string): boolean =>
    words.has(name) ||
    (name.includes(' ') && words.has(name.slice(name.lastIndexOf(' ') + 1)) && mentions.includes(name));
  const busy = new Set(Array.from(changed, parentOf));
  const [named, below, neighbours, distant]: [StoredFile[], StoredFile[], StoredFile[], StoredFile[]] = [
    [],
    [],
    [],
    [],
  ];
  const byFolder = new Map<string, StoredFile[]>();
  const namedFolders = new Set<string>();
  const empty = new Set<string>();

  for (const [path, entry] of tree.entries) {
    const folder = parentOf(path);
    empty.delete(folder);
    if (entry.kind === 'folder') {
      if (namedFolders.has(folder) || isNamed(nameOf(path))) namedFolders.add(path);
      if (!changed.has(path) && !busy.has(path)) empty.add(path);
    } else if (!changed.has(path) && !isLitter(path)) {
      const file = { path, hash: entry.hash, size: entry.size };
      const beside = byFolder.get(folder);
      if (beside) beside.push(file);
      else byFolder.set(folder, [file]);

      if (isNamed(nameOf(path))) named.push(file);
      else if (namedFolders.has(folder)) below.push(file);
      if (busy.has(folder)) neighbours.push(file);
      else distant.push(file);
    }
  }
  const emptyFolders = Array.from(empty, (path) => ({ path }));
  return { inputs: named.length > 0 ? named : below, neighbours, distant, byFolder, emptyFolders };
}
