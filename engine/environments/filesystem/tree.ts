import { TaskwrightError } from '#shared/errors.ts';
import type { ObjectStore } from '../../workspace/objects.ts';
import type { Entry } from '../shapes/files/entries.ts';
import { FileTree } from '../shapes/files/file-tree.ts';
import type { Snapshot } from '../snapshot.ts';

/** A filesystem state has one part, `files`. */
export function snapshotOf(entries: Iterable<[string, Entry]>, objects: ObjectStore): Snapshot {
  return { env: 'filesystem', parts: { files: new FileTree(entries, objects) } };
}

export function treeOf({ parts }: Snapshot): FileTree {
  if (parts.files instanceof FileTree) return parts.files;
  throw new TaskwrightError('broken', 'This filesystem state has no files part. Capture it again.');
}
