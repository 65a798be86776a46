import { isDeepStrictEqual } from 'node:util';
import { type Column, type DatabaseObject, type Layout, rowCountOf, type Table } from '#shared/database.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Job } from '../../../support/job.ts';
import { onAbort } from '../../../support/on-abort.ts';
import type { ObjectStore } from '../../../workspace/objects.ts';
import { Database } from '../../shapes/tables/database.ts';
import { USUAL_PATH } from '../../shapes/tables/script.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { type Catalog, nextTransaction, type Relation, readCatalog } from './catalog.ts';
import { refuseLocked } from './locks.ts';
import { isUnwritten, readPosition, readRows } from './rows.ts';

/** The database that a cluster started with, and how the cluster described it then. */
export interface Origin {
  database: Database;
  catalog: Catalog;
}

/**
 * What a cluster holds now. Whatever reads as it did at the start is taken from the origin, so that only written
 * tables are read again, and a server that words its SQL in another way shows no change.
 */
export async function readDatabase(
  cluster: Cluster,
  origin: Origin,
  objects: ObjectStore,
  job: Job,
): Promise<Database> {
  await using session = await cluster.connect();
  using _watching = onAbort(job.signal, () => session.cut());
  const { database, catalog: was } = origin;
  if ((await nextTransaction(session)) === was.nextTransaction)
    return new Database(database.entries.values(), objects);
  await refuseLocked(session, job.signal);
  await session.rows('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY');
  const now = await readCatalog(cluster, session, job.signal);
  const lost = [...now.relations.keys()].find((path) => !now.objects.has(path));
  if (lost)
    throw new TaskwrightError(
      'broken',
      `pg_dump's output cannot be read at ${lost}. Give it a plainer name.`,
    );

  await session.rows(USUAL_PATH);
  const isSame = (path: string): boolean => now.objects.get(path)?.sql === was.objects.get(path)?.sql;
  // Renaming an enum's label changes rows without writing them.
  const typesAreSame = [...was.objects.values()].every(({ kind, path }) => kind !== 'type' || isSame(path));
  const tableOf = async (path: string, relation: Relation): Promise<Table> => {
    const stored = database.entries.get(path)?.table;
    const mayBeSame = stored && typesAreSame && isDeepStrictEqual(relation, was.relations.get(path));
    if (mayBeSame && (await isUnwritten(session, relation, rowCountOf(stored), was.nextTransaction)))
      return stored;
    job.report({ message: `Reading ${relation.name}` });
    const columns = inStoredOrder(relation, stored, was.relations.get(path));
    return { columns, key: relation.key, chunks: await readRows(session, { ...relation, columns }, objects) };
  };

  const entries: DatabaseObject[] = [];
  for (const [path, object] of now.objects) {
    const sql = isSame(path) ? database.entries.get(path)?.sql : object.sql;
    // A new cluster has it too.
    if (sql === undefined) continue;
    const relation = now.relations.get(path);
    if (!relation) entries.push({ ...object, sql });
    else {
      const named = { ...object, sql, schema: relation.schema, name: relation.name };
      if (relation.kind === 'sequence')
        entries.push({ ...named, position: await readPosition(session, relation) });
      else entries.push({ ...named, table: await tableOf(path, relation) });
    }
  }
  return new Database(entries, objects);
}

/** A restored table has its inherited columns first, whenever they were added. That is no change to it. */
function inStoredOrder(
  { columns }: Layout,
  stored: Layout | undefined,
  restored: Layout | undefined,
): Column[] {
  if (!stored || !restored || isDeepStrictEqual(stored.columns, restored.columns)) return columns;
  const places = new Map(stored.columns.map(({ name }, place) => [name, place]));
  const placeOf = ({ name }: Column): number => places.get(name) ?? places.size;
  return columns.toSorted((a, b) => placeOf(a) - placeOf(b));
}
