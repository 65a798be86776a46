import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cached } from '../../../support/cache.ts';
import { sha256 } from '../../../support/hash.ts';
import { readTemplate } from '../../../support/package.ts';
import type { Scratch } from '../../../workspace/scratch.ts';
import { Cluster } from './cluster.ts';
import { type Files, filesIn } from './data-folder.ts';
import type { Installation } from './installation.ts';
import { DATABASE, OWN_OPTIONS, SUPERUSER } from './session.ts';

const INITDB = ['-U', SUPERUSER, '--no-sync', '--wal-segsize=1', '--encoding=UTF8', '--locale=C.UTF-8'];

/** A cluster with an empty database. `initdb` takes a second, so it is kept in the user's cache. */
export async function blankCluster(installation: Installation, scratch: Scratch): Promise<Files> {
  const settings = ['postgresql.conf', 'pg_hba.conf'].map(
    (name) => [name, readTemplate(`postgres/${name}`)] as const,
  );
  const recipe = sha256(JSON.stringify([installation.bin, INITDB, settings])).slice(0, 12);
  const folder = await cached(`postgres-${installation.version}-${recipe}`, async (data) => {
    await using cluster = new Cluster(installation, data, scratch);
    await cluster.run({
      program: 'initdb',
      args: ['-D', data, ...INITDB],
      writable: [data],
      env: { PGOPTIONS: '' },
    });
    for (const [name, text] of settings) writeFileSync(join(data, name), text);
    await cluster.start();
    {
      // One database fewer is 300 files fewer to look at for each verdict.
      await using session = await cluster.connect(OWN_OPTIONS, 'template1');
      await session.rows(`ALTER DATABASE postgres RENAME TO ${DATABASE}`);
      await session.rows(`COMMENT ON DATABASE ${DATABASE} IS NULL`);
    }
    await cluster.stop({ cleanly: true });
  });
  return filesIn(folder);
}
