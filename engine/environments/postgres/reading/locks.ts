import { setTimeout } from 'node:timers/promises';
import { TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import type { Session } from '../cluster/session.ts';

const LOOKS = 20;
const PAUSE_MS = 50;

const LOCKED = `SELECT DISTINCT relname AS name
FROM pg_locks l JOIN pg_class c ON c.oid = l.relation
WHERE locktype = 'relation' AND mode = 'AccessExclusiveLock' AND relpersistence <> 't'
  AND database IN (0, (SELECT oid FROM pg_database WHERE datname = current_database())) ORDER BY 1`;

/** A table that another session holds cannot be read. One that is only finishing is waited for. */
export async function refuseLocked(session: Session, signal: AbortSignal): Promise<void> {
  for (let look = 1; ; look++) {
    const names = (await session.rows<{ name: string }>(LOCKED)).map(({ name }) => name);
    if (names.length === 0) return;
    if (look === LOOKS) {
      throw new TaskwrightError(
        'broken',
        `The database cannot be read, since a transaction that is still open has locked ${sample(names)}. End it, or reset the sandbox.`,
      );
    }
    await setTimeout(PAUSE_MS, undefined, { signal });
  }
}
