import { TaskwrightError } from '#shared/errors.ts';
import type { ObjectStore } from '../workspace/objects.ts';
import { findEnvironment } from './registry.ts';
import { FileTree } from './shapes/files/file-tree.ts';
import { RecordTree } from './shapes/records/record-tree.ts';
import { Database } from './shapes/tables/database.ts';
import type { Part, Snapshot } from './snapshot.ts';

type StoredParts = Record<string, { shape: string; object: string }>;

/** Reads a version of a state, whose parts are in `objects`. */
export function loadSnapshot(env: string, parts: StoredParts, objects: ObjectStore): Snapshot {
  const loaded = Object.entries(parts).map(([name, { shape, object }]) => [
    name,
    parsePart(env, shape, objects.read(object), objects),
  ]);
  return { env, parts: Object.fromEntries(loaded) };
}

function parsePart(env: string, shape: string, stored: Buffer, objects: ObjectStore): Part {
  if (shape === 'files') return FileTree.parse(stored, objects);
  if (shape === 'tables') return Database.parse(stored, objects);
  if (shape !== 'records') throw unreadable(`"${shape}" parts`);
  const vocabulary = findEnvironment(env)?.vocabulary;
  if (!vocabulary) throw unreadable(`records of ${env}`);
  return RecordTree.parse(stored, objects, vocabulary);
}

const unreadable = (what: string): Error =>
  new TaskwrightError('missing', `This Taskwright cannot read ${what}. Update it.`);
