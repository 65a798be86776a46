import type { Database } from '../shapes/tables/database.ts';
import type { Snapshot } from '../snapshot.ts';

export const snapshotOf = (database: Database): Snapshot => ({
  env: 'postgres',
  parts: { database },
});
