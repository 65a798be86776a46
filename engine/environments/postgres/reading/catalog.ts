import type { DatabaseObject, Layout } from '#shared/database.ts';
import { readAsset } from '../../assets.ts';
import { pathOf } from '../../shapes/tables/paths.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Session } from '../cluster/session.ts';
import { objectsIn } from './dump.ts';

const DUMP = ['--schema-only', '--no-subscriptions', '--no-tablespaces', '--lock-wait-timeout=20s'];

export interface Relation extends Layout {
  schema: string;
  name: string;
  kind: 'table' | 'materialized view' | 'sequence';
  storage: string;
}

/** What a running cluster says of its database, but for the rows. Both maps are by path. */
export interface Catalog {
  objects: Map<string, DatabaseObject>;
  relations: Map<string, Relation>;
  /** The first transaction that had not begun to write. */
  nextTransaction: string;
}

export async function nextTransaction(session: Session): Promise<string> {
  const [row] = await session.rows<{ next: string }>(
    'SELECT pg_snapshot_xmax(pg_current_snapshot())::text AS next',
  );
  return row?.next ?? '';
}

export async function readCatalog(
  cluster: Cluster,
  session: Session,
  signal?: AbortSignal,
): Promise<Catalog> {
  const [dump, { globals, relations, next }] = await Promise.all([
    cluster.run({ program: 'pg_dump', args: DUMP }, signal),
    (async () => ({
      next: await nextTransaction(session),
      globals: await session.rows<Omit<DatabaseObject, 'path'>>(readAsset('postgres', 'globals.sql')),
      relations: await session.rows<Relation>(readAsset('postgres', 'relations.sql')),
    }))(),
  ]);
  const objects = [
    ...globals.map((object) => ({ ...object, path: pathOf(object.kind, undefined, object.name) })),
    ...objectsIn(dump),
  ];
  // A heading has spaces for the line ends in a name.
  const headed = (name: string): string => name.replace(/[\r\n]/g, ' ');
  return {
    objects: new Map(objects.map((object) => [object.path, object])),
    relations: new Map(
      relations.map((each) => [pathOf(each.kind, headed(each.schema), headed(each.name)), each]),
    ),
    nextTransaction: next,
  };
}
