import { pipeline } from 'node:stream/promises';
import { type DatabaseObject, describeObject } from '#shared/database.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import type { Job } from '../../support/job.ts';
import type { Database } from '../shapes/tables/database.ts';
import { PREAMBLE, type ScriptStep, scriptOf } from '../shapes/tables/script.ts';
import { qualified, quoteText } from '../shapes/tables/sql.ts';
import type { Session } from './cluster/session.ts';

const QUOTED_CHARACTERS = 300;
const FOREIGN_KEY_VIOLATION = '23503';

interface Step extends ScriptStep {
  /** Runs instead, if some rows break the foreign key that the step adds. */
  unchecked?: string;
}

/** Makes the database in an empty one, or names the statement that this server cannot run. */
export async function writeDatabase(
  database: Database,
  session: Session,
  job: Job,
  steps: readonly Step[],
): Promise<void> {
  await session.rows(PREAMBLE);
  for (const [done, step] of steps.entries()) {
    job.signal.throwIfAborted();
    job.report({ message: 'Restoring the database', done, total: steps.length });
    try {
      await (step.rows ? fill(step, database, session) : run(step, session));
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

async function run({ sql, unchecked }: Step, session: Session): Promise<void> {
  await session.rows(sql).catch((error: unknown) => {
    if (unchecked && Object(error).code === FOREIGN_KEY_VIOLATION) return session.rows(unchecked);
    throw error;
  });
}

/**
 * For a cluster of ours. A check that reads the clock or another table may refuse rows that it once allowed, so a
 * table's checks are hidden while it is filled. And a superuser can leave rows that break a foreign key.
 */
export function uncheckedScript(database: Database): Step[] {
  return [...scriptOf(database)].flatMap((step): Step[] => {
    const { object, rows } = step;
    if (object.kind === 'fk constraint') return [{ ...step, unchecked: uncheckedKey(step.sql) }];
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

/**
 * Adds a foreign key as NOT VALID, and then calls it valid. A partitioned table takes no such key, but adopts
 * those of its partitions without reading their rows.
 */
function uncheckedKey(sql: string): string | undefined {
  const [, only, table, key] = /^ALTER TABLE (ONLY )?(.+?)\n {4}(ADD CONSTRAINT .+);$/s.exec(sql) ?? [];
  if (!table || !key) return undefined;
  const own = `${quoteText(table)}::regclass`;
  const leaves = only
    ? `SELECT ${own}`
    : `SELECT relid FROM pg_catalog.pg_partition_tree(${own}) WHERE isleaf`;
  const adding = `DECLARE leaf regclass; BEGIN
    FOR leaf IN ${leaves} LOOP EXECUTE format('ALTER TABLE %s %s NOT VALID', leaf, ${quoteText(key)}); END LOOP;
    UPDATE pg_catalog.pg_constraint SET convalidated = true WHERE xmin = pg_current_xact_id()::xid;
  END`;
  return `DO ${quoteText(adding)}; ${only ? '' : sql}`;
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
