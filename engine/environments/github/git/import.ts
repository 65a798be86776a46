import { join } from 'node:path';
import type { CaptureContext } from '../../environment.ts';
import type { RecordStore } from '../../shapes/records/store.ts';
import { GitDatabase } from './database.ts';
import { Mirror } from './mirror.ts';
import { packAll, packRecord } from './packs.ts';
import { runGit } from './program.ts';

const KEPT = ['refs/heads/', 'refs/tags/', 'refs/pull/*/head'];

/**
 * Gives a store, which has its root, the pack, branches, files, commits, tags and pull requests' heads of the git
 * directory at `folder`. The same refs and objects give the same records. Only the refs are listed in that directory,
 * so none of its hooks or settings can run. The pack also has those `pinned` commits that are there.
 */
export async function importRepository(
  folder: string,
  store: RecordStore,
  { objects, scratch, job }: Pick<CaptureContext, 'objects' | 'scratch' | 'job'>,
  pinned: readonly string[] = [],
): Promise<void> {
  const { output } = await runGit(
    folder,
    ['for-each-ref', '--format=%(refname) %(objectname)', ...KEPT],
    scratch,
  );
  const lines = output.toString().split('\n').filter(Boolean);
  const refs = new Map(lines.map((line) => line.split(' ') as [string, string]));
  if (refs.size === 0) return;
  using own = scratch.temporary('git');
  await using git = new GitDatabase(own.path, scratch, async () => [join(folder, 'objects')]);
  const tips = [...refs.values()];
  for (const sha of pinned) if (await git.find(sha)) tips.push(sha);
  store.put(packRecord(store, objects.put(await packAll(git, tips, job.signal))));
  const mirror = new Mirror(git, store, objects);
  for (const [ref, sha] of refs) {
    job.signal.throwIfAborted();
    await mirror.set(ref, sha);
  }
}
