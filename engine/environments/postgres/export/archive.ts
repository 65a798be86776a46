import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { rename } from '../../../support/rename.ts';
import type { StartContext } from '../../environment.ts';
import type { Snapshot } from '../../snapshot.ts';
import { DATABASE } from '../cluster/session.ts';
import { LiveDatabase } from '../live-database.ts';

/** Writes a state in `pg_dump`'s custom format: all of it or none. */
export async function writeArchive(snapshot: Snapshot, path: string, context: StartContext): Promise<void> {
  using folder = context.scratch.temporary('archive');
  const [dumped, partial] = [join(folder.path, 'archive'), `${path}.${process.pid}.partial`];
  const live = await LiveDatabase.start(snapshot, context);
  try {
    const args = ['--format=custom', `--file=${dumped}`, DATABASE];
    await live.cluster.run({ program: 'pg_dump', args, writable: [folder.path] }, context.job.signal);
    mkdirSync(dirname(path), { recursive: true });
    copyFileSync(dumped, partial);
    rename(partial, path);
  } finally {
    rmSync(partial, { force: true });
    await live.dispose();
  }
}
