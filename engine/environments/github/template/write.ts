import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Job } from '../../../support/job.ts';
import { removeFolder, Scratch } from '../../../workspace/scratch.ts';
import { readAsset } from '../../assets.ts';
import type { RecordTree } from '../../shapes/records/record-tree.ts';
import { HEADS } from '../capture/clone.ts';
import { makeBare } from '../git/database.ts';
import { isRefName } from '../git/formats.ts';
import { refRecords, targetOf } from '../git/mirror.ts';
import { packsOf } from '../git/packs.ts';
import { runGit } from '../git/program.ts';
import { openTwin } from '../twin/twin.ts';
import { CLONE, writeTemplateFiles } from './files.ts';
import { templateOf } from './from-records.ts';

/** GitHub refuses a push to refs/pull/, and MCPMark would then push no tags. */
export const PULLS = { own: 'refs/pull/', inClone: 'refs/taskwright/pull/' };

/** Fills an empty folder with what MCPMark reads. */
export async function writeTemplate(stored: RecordTree, folder: string, job: Job): Promise<void> {
  const own = join(folder, '.taskwright');
  const scratch = new Scratch(own);
  try {
    // Records are the truth, and the twin commits whatever they say that git does not.
    const twin = await openTwin(stored, { folder: scratch.temporary('twin').path, scratch, job });
    try {
      const tree = await twin.snapshot();
      writeTemplateFiles(folder, templateOf(tree));
      await writeClone(tree, join(folder, CLONE), scratch, job);
    } finally {
      await twin.dispose?.();
    }
  } finally {
    removeFolder(own);
  }
}

async function writeClone(tree: RecordTree, clone: string, scratch: Scratch, job: Job): Promise<void> {
  const { signal } = job;
  const git = join(clone, '.git');
  job.report({ message: 'Writing the repository' });
  makeBare(git);
  writeFileSync(join(git, 'config'), readAsset('github', 'clone.config'));
  for (const pack of packsOf(tree.records)) {
    const name = join('objects', 'pack', `pack-${pack.hash.slice(0, 40)}.pack`);
    await tree.objects.copyTo(pack, join(git, name), 0o444);
    await runGit(git, ['index-pack', name], scratch, { signal });
  }
  const refs = [...refRecords(tree.records)].filter(([ref]) => isRefName(ref));
  const lines = refs.map(
    ([ref, record]) => `${targetOf(record)} ${ref.replace(new RegExp(`^${PULLS.own}`), PULLS.inClone)}\n`,
  );
  writeFileSync(join(git, 'packed-refs'), lines.join(''));
  const head = HEADS + tree.records.root.fields.default_branch;
  writeFileSync(join(git, 'HEAD'), `ref: ${head}\n`);
  const [, branch] = refs.find(([ref]) => ref === head) ?? [];
  if (!branch) return;
  // Archivers drop empty folders, and git takes nothing without refs/ for a repository.
  mkdirSync(dirname(join(git, head)), { recursive: true });
  writeFileSync(join(git, head), `${targetOf(branch)}\n`);
  await runGit(git, ['read-tree', '--reset', '-u', 'HEAD'], scratch, {
    env: { GIT_WORK_TREE: clone },
    signal,
  });
}
