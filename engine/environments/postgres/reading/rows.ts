import { type Chunk, storedColumns } from '#shared/database.ts';
import type { ObjectStore } from '../../../workspace/objects.ts';
import { ChunkWriter } from '../../shapes/tables/chunks.ts';
import { sortColumns } from '../../shapes/tables/lines.ts';
import { qualified, quoteName, quoteText } from '../../shapes/tables/sql.ts';
import type { Session } from '../cluster/session.ts';
import type { Relation } from './catalog.ts';

/** Streams a table's own rows into the store, in the order that `compareRows` expects. */
export async function readRows(session: Session, relation: Relation, objects: ObjectStore): Promise<Chunk[]> {
  const { to } = await import('pg-copy-streams');
  const columns = storedColumns(relation).map(({ name }) => quoteName(name));
  const order = sortColumns(relation).map(({ name, integer }) => {
    const column = quoteName(name);
    if (!integer) return `pg_catalog.num_nonnulls(${column}), pg_catalog.concat(${column}) COLLATE "C"`;
    return relation.key.length > 0 ? column : `${column} NULLS FIRST`;
  });
  const sorted = order.length > 0 ? `ORDER BY ${order.join(', ')}` : '';
  const copy = to(`COPY (SELECT ${columns.join(', ')} FROM ONLY ${qualified(relation)} ${sorted}) TO STDOUT`);
  const writer = new ChunkWriter(objects);
  let rest = '';
  for await (const text of session.client.query(copy).setEncoding('utf8')) {
    const lines = (rest + text).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) writer.add(line);
  }
  return writer.finish();
}

/** Whether it still has that many rows, and none was written by that transaction or a later one. */
export async function isUnwritten(
  session: Session,
  relation: Relation,
  rows: number,
  since: string,
): Promise<boolean> {
  const [found] = await session.rows<{ same: boolean }>(
    `SELECT count(*) = $1 AND coalesce(max(xmin::text::bigint), 0) < $2 AS same FROM ONLY ${qualified(relation)}`,
    [rows, since],
  );
  return found?.same ?? false;
}

export async function readPosition(session: Session, sequence: Relation): Promise<string> {
  const name = qualified(sequence);
  const [row] = await session.rows<{ last_value: string; is_called: boolean }>(`SELECT * FROM ${name}`);
  return `SELECT pg_catalog.setval(${quoteText(name)}, ${row?.last_value}, ${row?.is_called});`;
}
