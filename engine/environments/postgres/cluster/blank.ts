import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeError } from '#shared/errors.ts';
import { cached } from '../../../support/cache.ts';
import { sha256 } from '../../../support/hash.ts';
import type { Scratch } from '../../../workspace/scratch.ts';
import { readAsset } from '../../assets.ts';
import { Cluster } from './cluster.ts';
import { type Files, filesIn } from './data-folder.ts';
import type { Installation } from './installation.ts';
import { DATABASE, OWN_OPTIONS, SUPERUSER } from './session.ts';

const INITDB = ['-U', SUPERUSER, '--no-sync', '--wal-segsize=1', '--encoding=UTF8'];

/** Each sorts text by code point. The first that the system has is used: macOS may lack C.UTF-8. */
const LOCALES = [['--locale=C.UTF-8'], ['--locale=C', '--lc-ctype=en_US.UTF-8'], ['--locale=C']];

/** A cluster with an empty database. `initdb` takes a second, so it is kept in the user's cache. */
export async function blankCluster(installation: Installation, scratch: Scratch): Promise<Files> {
  const settings = ['postgresql.conf', 'pg_hba.conf'].map(
    (name) => [name, readAsset('postgres', name)] as const,
  );
  const recipe = sha256(JSON.stringify([installation.bin, INITDB, LOCALES, settings])).slice(0, 12);
  const folder = await cached(`postgres-${installation.version}-${recipe}`, async (kept) => {
    using place = scratch.temporary('blank');
    await using cluster = await Cluster.create(place.path, scratch);
    await initialise(cluster);
    for (const [name, text] of settings) writeFileSync(join(cluster.data.path, name), text);
    await cluster.start();
    {
      // One database fewer is 300 files fewer to look at for each verdict.
      await using session = await cluster.connect(OWN_OPTIONS, 'template1');
      await session.rows(`ALTER DATABASE postgres RENAME TO ${DATABASE}`);
      await session.rows(`COMMENT ON DATABASE ${DATABASE} IS NULL`);
    }
    await cluster.stop({ cleanly: true });
    cpSync(cluster.data.path, kept, { recursive: true });
  });
  return filesIn(folder);
}

async function initialise(cluster: Cluster): Promise<void> {
  const { path } = cluster.data;
  for (const locale of LOCALES) {
    try {
      const args = ['-D', path, ...INITDB, ...locale];
      await cluster.run({ program: 'initdb', args, writable: [path], env: { PGOPTIONS: '' } });
      return;
    } catch (error) {
      if (locale === LOCALES.at(-1) || !describeError(error).message.includes('invalid locale')) throw error;
    }
  }
}
