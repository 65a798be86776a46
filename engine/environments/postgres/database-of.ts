import { Database } from '../shapes/tables/database.ts';
import { partOf, type Snapshot } from '../snapshot.ts';

const PART = 'database';

export const snapshotOf = (database: Database): Snapshot => ({
  env: 'postgres',
  parts: { [PART]: database },
});

export function databaseOf(snapshot: Snapshot): Database {
  const part = partOf(snapshot, PART);
  if (part instanceof Database) return part;
  throw new Error(`A PostgreSQL state holds tables, and not ${part.shape}.`);
}
