import { pipeline } from 'node:stream/promises';
import { type DatabaseObject, describeObject } from '#shared/database.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import type { Job } from '../../support/job.ts';
import type { Database } from '../shapes/tables/database.ts';
import { PREAMBLE, type ScriptStep, scriptOf } from '../shapes/tables/script.ts';
import { qualified, quoteText } from '../shapes/tables/sql.ts';
import type { Session } from './cluster/session.ts';

const QUOTED_CHARACTERS = 300;

/** Makes the database in an empty one, or names the statement that this server cannot run. */
export async function writeDatabase(
  database: Database,
  session: Session,
  job: Job,
  steps: readonly ScriptStep[],
): Promise<void> {
  await session.rows(PREAMBLE);
  for (const [done, step] of steps.entries()) {
    job.signal.throwIfAborted();
    job.report({ message: 'Restoring the database', done, total: steps.length });
    try {
      await (step.rows ? fill(step, database, session) : session.rows(step.sql));
    } catch (error) {
      if (error instanceof TaskwrightError || session.closed) throw error;
      throw new TaskwrightError(
        'broken',
        `PostgreSQL cannot restore the ${describeObject(step.object)}: ${describeError(error).message}\n${step.sql.slice(0, QUOTED_CHARACTERS)}`,
        { cause: error },
      );
    }
  }
}

/**
 * For a cluster of ours. A check that reads the clock or another table may refuse rows that it once allowed, so a
 * table's checks are hidden while it is filled.
 */
export function uncheckedScript(database: Database): ScriptStep[] {
  return [...scriptOf(database)].flatMap((step) => {
    const { object, rows } = step;
    if (!rows || !object.sql.includes(' CHECK (')) return [step];
    const table = `${quoteText(qualified(object))}::regclass`;
    const showing = (checks: string): ScriptStep => ({
      object,
      sql: `UPDATE pg_catalog.pg_class SET relchecks = ${checks} WHERE oid = ${table};`,
    });
    const all = `(SELECT count(*) FROM pg_catalog.pg_constraint WHERE conrelid = ${table} AND contype = 'c')`;
    return [showing('0'), step, showing(all)];
  });
}

/** A materialized view is a table while it is filled. Refreshing it would hide that it was stale. */
async function fill(
  { object, sql, rows }: ScriptStep,
  { objects }: Database,
  session: Session,
): Promise<void> {
  const { from } = await import('pg-copy-streams');
  const become = (kind: string): Promise<unknown> | undefined =>
    object.kind === 'table' ? undefined : session.rows(becoming(object, kind));
  await become('r');
  await pipeline(
    function* () {
      for (const { hash } of rows?.chunks ?? []) yield objects.read(hash);
    },
    session.client.query(from(sql)),
  );
  await become('m');
}

export const becoming = (view: DatabaseObject, kind: string): string =>
  `UPDATE pg_catalog.pg_class SET relkind = '${kind}', relispopulated = true WHERE oid = ${quoteText(qualified(view))}::regclass;`;
