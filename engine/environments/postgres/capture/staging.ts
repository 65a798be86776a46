import { describeObject } from '#shared/database.ts';
import { readAsset } from '../../assets.ts';
import type { Capture, CaptureContext } from '../../environment.ts';
import { Database, databaseOf } from '../../shapes/tables/database.ts';
import { emptyDatabase, LiveDatabase } from '../live-database.ts';
import { snapshotOf } from '../snapshot-of.ts';
import { Notes } from './notes.ts';
import { type Dump, restoreDump } from './restorer.ts';

/** An option or a setting, as `name=value`, whose name tells of a secret. */
const SECRET_PAIR = '^[^=]*(password|passwd|secret|token|api_?key)(_?(access_)?key)?=';
const CONNECTION_STRING = /\b(host|dbname|user)=[^\n]*\bpassword=[^\s'%]|:\/\/[^\s/:@]+:[^\s/@%]+@/;

/** Every source is put into a confined cluster of ours by `fill`, and read from there. */
export async function captureThrough(
  source: string,
  { objects, scratch, job }: CaptureContext,
  fill: (live: LiveDatabase, notes: Notes) => Promise<void>,
): Promise<Capture> {
  using folder = scratch.temporary('capture');
  const live = await LiveDatabase.start(emptyDatabase(objects), { folder: folder.path, scratch, job });
  try {
    const notes = new Notes();
    await fill(live, notes);
    await scrub(live, notes);
    job.report({ message: 'Reading the database' });
    const read = databaseOf(await live.snapshot(job));
    for (const { hash } of read.references()) objects.put(read.objects.read(hash));
    const revealing = [...read.entries.values()].filter(({ sql }) => CONNECTION_STRING.test(sql));
    notes.add('Stored as written, though they seem to hold a password', ...revealing.map(describeObject));
    return {
      snapshot: snapshotOf(new Database(read.entries.values(), objects)),
      source,
      notes: notes.list(),
    };
  } finally {
    await live.dispose();
  }
}

/** From SQL texts in turn, such as `pg_dumpall --roles-only` and then `pg_dump --create` print. */
export function captureDumps(
  source: string,
  dumps: readonly Dump[],
  context: CaptureContext,
): Promise<Capture> {
  return captureThrough(source, context, async ({ cluster }, notes) => {
    for (const dump of dumps) await restoreDump(dump, cluster, notes, context.job);
  });
}

async function scrub({ cluster }: LiveDatabase, notes: Notes): Promise<void> {
  await using session = await cluster.connect();
  const lost = await session.rows<{ what: string; which: string }>(readAsset('postgres', 'scrub.sql'), [
    SECRET_PAIR,
  ]);
  for (const { what, which } of lost) notes.add(what, which);
}
