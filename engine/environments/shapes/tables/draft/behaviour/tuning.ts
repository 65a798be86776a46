import type { Tuning } from '#shared/behaviour.ts';
import type { Cell } from '#shared/database.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { MOST_FROZEN_ROWS } from './expect.ts';
import { soleQueryIn } from './sql-text.ts';
import { type Trials, verifierSql } from './trial.ts';

/** Below this, a bound could not tell a better plan from a worse one with other statistics. */
const LEAST_GAIN = 1.2;

export interface Measure {
  size: number;
  digest: string;
  /** Unless they are many. */
  rows?: Cell[][];
  cost: number;
}

export interface Tuned {
  sql: string;
  /** The rows, or their digest. */
  rows: Cell[][] | string;
  size: number;
  costs: { initial: number; solved: number; bound: number };
}

export function queryOf(sql: string): string {
  const query = soleQueryIn(sql);
  if (!query) throw new TaskwrightError('bad-input', 'It must be one query, such as a SELECT.');
  return query;
}

/** The counterpart of the verifier's `expect_tuned`. */
export function measure(trials: Trials, sql: string): Promise<Measure> {
  const query = queryOf(sql);
  return trials.rolledBack(async () => {
    await trials.run("SET LOCAL statement_timeout = '120s'");
    const digest = await trials.digest(query);
    const size = Number.parseInt(digest, 10);
    const rows = size <= MOST_FROZEN_ROWS ? (await trials.run(query)).rows : undefined;
    await trials.run(verifierSql('FRESH_PLANNER'));
    return { size, digest, rows, cost: await trials.cost(query) };
  });
}

/** The bound lies midway between the two costs by their ratio, which leaves room for another good plan. */
export function tunedOf({ sql }: Tuning, initial: Measure, solved: Measure): Tuned {
  if (initial.digest !== solved.digest)
    throw new TaskwrightError(
      'bad-input',
      'It gives other rows after the solution than it gave at first. Mend the query, or the solution.',
    );
  if (initial.cost < solved.cost * LEAST_GAIN) {
    throw new TaskwrightError(
      'bad-input',
      `Its estimated cost is ${initial.cost} at first and ${solved.cost} after the solution, so no bound tells them apart. Use a query that the solution makes cheaper.`,
    );
  }
  const bound = Number(Math.sqrt(initial.cost * Math.max(solved.cost, 0.01)).toPrecision(3));
  const costs = { initial: initial.cost, solved: solved.cost, bound };
  return { sql: queryOf(sql), rows: initial.rows ?? initial.digest, size: initial.size, costs };
}
