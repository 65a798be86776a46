import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { TaskwrightError } from '#shared/errors.ts';
import type { Job } from '../../support/job.ts';
import { userPath } from '../../support/paths.ts';
import { removeFolder } from '../../workspace/scratch.ts';
import type { FileTree } from '../shapes/files/file-tree.ts';
import { writeTree } from './disk.ts';

export async function restoreTree(tree: FileTree, destination: string, job: Job): Promise<string> {
  const root = userPath(destination);
  const created = mkdirSync(root, { recursive: true });
  if (readdirSync(root).length > 0) {
    throw new TaskwrightError('bad-input', `${root} is not empty. Restore into a new or an empty folder.`);
  }
  try {
    await writeTree(tree, root, job);
    return root;
  } catch (error) {
    // Half a state could be taken for the whole.
    const written = tree.children('').map(({ name }) => join(root, name));
    for (const path of created ? [created] : written) removeFolder(path);
    throw error;
  }
}
