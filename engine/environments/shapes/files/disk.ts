import { isUtf8 } from 'node:buffer';
import { type BigIntStats, lstatSync, mkdirSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { TaskwrightError } from '#shared/errors.ts';
import { type Job, pacer } from '../../../support/job.ts';
import { childOf } from '../../../support/paths.ts';
import { unfitForWindows } from '../../../support/portable-names.ts';
import { errnoOf } from '../../../support/system-errors.ts';
import type { ObjectStore } from '../../../workspace/objects.ts';
import type { Entry } from './entries.ts';
import type { FileTree } from './file-tree.ts';

export const statOf = (path: string): BigIntStats => lstatSync(path, { bigint: true });
export const modifiedOf = (stats: BigIntStats): number => Number(stats.mtimeNs / 1000n);
export const isExecutable = (mode: number | bigint): boolean => (Number(mode) & 0o100) !== 0;

/** Everything below a folder, without following links. A folder comes before what it holds. */
export function* walk(root: string): Generator<[path: string, stats: BigIntStats]> {
  const folders = [''];
  for (let folder = folders.pop(); folder !== undefined; folder = folders.pop()) {
    for (const name of readdirSync(join(root, folder), 'buffer')) {
      const path = childOf(folder, name.toString());
      if (!isUtf8(name)) {
        throw new TaskwrightError('bad-input', `The name of ${join(root, path)} is not UTF-8. Rename it.`);
      }
      const stats = statOf(join(root, path));
      yield [path, stats];
      if (stats.isDirectory()) folders.push(path);
    }
  }
}

/** Writes a whole tree into an empty folder. */
export async function writeTree(tree: FileTree, root: string, job: Job): Promise<void> {
  const pace = pacer(job, 'Writing files', tree.entries.size);
  let done = 0;
  for (const [path, entry] of tree.entries) {
    await writeEntry(root, path, entry, tree.objects);
    await pace(++done);
  }
  // Last, because writing into a folder changes its time.
  for (const [path, entry] of tree.entries) {
    if (entry.kind === 'folder') setModified(join(root, path), entry.modified);
  }
}

/** Nothing of that name may be there. */
export async function writeEntry(
  root: string,
  path: string,
  entry: Entry,
  objects: ObjectStore,
): Promise<void> {
  if (process.platform === 'win32' && unfitForWindows(path))
    throw cannotHold(path, 'Windows allows no such name');
  const target = join(root, path);
  try {
    if (entry.kind === 'folder') return void mkdirSync(target);
    await objects.copyTo(entry, target, entry.executable ? 0o755 : 0o644);
  } catch (error) {
    if (errnoOf(error) !== 'EEXIST') throw error;
    throw cannotHold(
      path,
      'this disk takes it for another of its names, which differs only in case or in how an accent is stored',
    );
  }
  setModified(target, entry.modified);
}

const cannotHold = (path: string, cause: string): TaskwrightError =>
  new TaskwrightError(
    'bad-input',
    `The state's "${path}" cannot be written: ${cause}. Rename it in the source and capture again, or use Linux.`,
  );

export function setModified(path: string, microseconds: number): void {
  // The half survives Node's rounding towards zero, and only a string may be a time before 1970.
  const seconds = String((microseconds + Math.sign(microseconds) / 2) / 1e6);
  utimesSync(path, seconds, seconds);
}
