import type { Job } from '../../../support/job.ts';
import { replaceFolder } from '../../../support/replace-folder.ts';
import { restoreInto } from '../../restore-into.ts';
import type { Snapshot } from '../../snapshot.ts';
import { writeTree } from './disk.ts';
import { FileTree } from './file-tree.ts';

/** Into a new or empty folder. */
export const restoreFiles = (snapshot: Snapshot, destination: string, job: Job): Promise<string> =>
  restoreInto(destination, (folder) => writeTree(FileTree.of(snapshot), folder, job));

/** In place of whatever is there. */
export const replaceWithFiles = (snapshot: Snapshot, path: string, job: Job): Promise<void> =>
  replaceFolder(path, (folder) => writeTree(FileTree.of(snapshot), folder, job));
