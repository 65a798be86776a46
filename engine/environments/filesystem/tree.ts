import type { ObjectStore } from '../../workspace/objects.ts';
import type { Entry } from '../shapes/files/entries.ts';
import { FileTree } from '../shapes/files/file-tree.ts';
import type { Snapshot } from '../snapshot.ts';

/** A filesystem state has one part, `files`. */
export function snapshotOf(entries: Iterable<[string, Entry]>, objects: ObjectStore): Snapshot {
  return new FileTree(entries, objects).asState('filesystem');
}
