import { basename } from 'node:path';
import { userPath } from '../../../support/paths.ts';
import type { Capture, CaptureContext } from '../../environment.ts';
import { databaseOf } from '../database-of.ts';
import { emptyDatabase, LiveDatabase } from '../live-database.ts';

/** Every source is restored into a cluster of ours, and read from there. */
export async function captureSource(
  source: string,
  { objects, scratch, job }: CaptureContext,
): Promise<Capture> {
  using folder = scratch.temporary('capture');
  const live = await LiveDatabase.start(emptyDatabase(objects), { folder: folder.path, scratch, job });
  try {
    const file = userPath(source);
    await live.cluster.run(
      { program: 'psql', args: ['-qX', '-f', file], readable: [file], env: { PGOPTIONS: '' } },
      job.signal,
    );
    const snapshot = await live.snapshot();
    const database = databaseOf(snapshot);
    for (const { hash } of database.references()) database.objects.promote(hash);
    return { snapshot, source: basename(file), notes: [] };
  } finally {
    await live.dispose();
  }
}
