import type pg from 'pg';
import { describeError } from '#shared/errors.ts';
import { readAsset } from '../../assets.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Session } from '../cluster/session.ts';
import { errorText } from './error-text.ts';

export interface Limits {
  seconds: number;
  /** Of what the server sends for one call. */
  megabytes: number;
}

/** The time is MCPMark's for one call. */
export const LIMITS: Limits = { seconds: 60, megabytes: 8 };

/** Statements that leave nothing behind unless they write a row, or call a function that does. */
const MAY_ONLY_READ = new Set(['SELECT', 'SHOW', 'EXPLAIN', 'INSERT', 'UPDATE', 'DELETE', 'MERGE', null]);
const AS_TEXT = { getTypeParser: () => (text: string) => text };
const NO_COPY = 'COPY cannot use STDIN or STDOUT here. Use INSERT or SELECT.';

export const ranTooLong = (seconds: number): string =>
  `The call ran for ${seconds} s, so it was stopped and rolled back.`;

export interface RunOptions {
  values?: unknown[];
  rollBack?: boolean;
}

export interface Answer {
  /** Of the last statement. Undefined if it is not one that returns rows. */
  columns: { name: string; type: number }[] | undefined;
  rows: (string | null)[][];
  /** It wrote nothing and set nothing. */
  readOnly: boolean;
}

/** SQL that the server refused, or that was stopped. The sandbox still works. */
export class QueryFailure extends Error {}

/**
 * The connection that a solver's calls share. As in postgres-mcp, each call is one transaction, and settings and
 * temporary tables last until a call fails. A reset ends it by ending the server.
 */
export class SolverSession {
  readonly #cluster: Cluster;
  readonly #limits: Limits;
  #session: Session | undefined;

  constructor(cluster: Cluster, limits = LIMITS) {
    this.#cluster = cluster;
    this.#limits = limits;
  }

  async run(sql: string, signal: AbortSignal, options: RunOptions = {}): Promise<Answer> {
    if (sql.includes('\0')) throw new QueryFailure('SQL cannot hold a NUL character.');
    if (this.#session?.closed !== false) this.#session = await this.#cluster.connect('');
    signal.throwIfAborted();
    const { client } = this.#session;
    using watch = watchOver(client, this.#limits, signal);
    try {
      return await transact(client, sql, options);
    } catch (error) {
      await this.#end(client);
      signal.throwIfAborted();
      const fromServer = error instanceof Error && 'severity' in error;
      throw new QueryFailure(
        watch.stopped ??
          (fromServer ? errorText(error as pg.DatabaseError, sql) : describeError(error).message),
      );
    }
  }

  /** A server does not notice that a busy client has left, and SQL can catch a mere cancel. Throws if it has died. */
  async #end(client: pg.Client): Promise<void> {
    this.#session = undefined;
    client.connection.stream.destroy();
    await endBackends(this.#cluster, 'pid', (client as pg.Client & { processID: number }).processID);
  }
}

/** Ends the sessions with this value in `pg_stat_activity`, and waits until their locks are gone. */
export async function endBackends(
  cluster: Cluster,
  column: 'pid' | 'application_name',
  value: unknown,
): Promise<void> {
  await using own = await cluster.connect();
  const chosen = `FROM pg_stat_activity WHERE ${column} = $1`;
  // Not the function's own wait, which sleeps a tenth of a second at a time.
  for (let tries = 0; tries < 1000; tries++) {
    if ((await own.rows(`SELECT pg_terminate_backend(pid), pg_sleep(0.005) ${chosen}`, [value])).length === 0)
      return;
  }
}

async function transact(client: pg.Client, text: string, { values, rollBack }: RunOptions): Promise<Answer> {
  await client.query('BEGIN');
  const results = [
    await client.query<(string | null)[]>({ text, values, rowMode: 'array', types: AS_TEXT }),
  ].flat();
  const readOnly = rollBack
    ? !results.some(({ command }) => command === 'COMMIT')
    : results.every(({ command }) => MAY_ONLY_READ.has(command)) &&
      (await client.query(readAsset('postgres', 'only-read.sql'), [text])).rows[0].only_read;
  await client.query(`${rollBack ? 'ROLLBACK' : 'COMMIT'}; SELECT pg_catalog.pg_advisory_unlock_all()`);
  const { fields = [], rows = [] } = results.at(-1) ?? {};
  const columns = fields.map(({ name, dataTypeID }) => ({ name, type: dataTypeID }));
  return { columns: columns.length + rows.length > 0 ? columns : undefined, rows, readOnly };
}

/** Cuts the connection at a limit. Bytes are counted as they arrive, since a single value may hold a gigabyte. */
function watchOver(
  { connection }: pg.Client,
  limits: Limits,
  signal: AbortSignal,
): Disposable & { stopped?: string } {
  let received = 0;
  const stop = (why?: string): void => {
    watch.stopped ??= why;
    connection.stream.destroy();
  };
  const count = ({ length }: Buffer): void => {
    received += length;
    if (received > limits.megabytes * 2 ** 20)
      stop(
        `The result is larger than ${limits.megabytes} MB, so the call was rolled back. Ask for less, such as with LIMIT.`,
      );
  };
  const refuseCopy = (): void => stop(NO_COPY);
  const cancel = (): void => stop();
  const timer = setTimeout(stop, limits.seconds * 1000, ranTooLong(limits.seconds));
  connection.stream.on('data', count);
  connection.on('copyInResponse', refuseCopy).on('copyOutResponse', refuseCopy);
  signal.addEventListener('abort', cancel);
  const watch: Disposable & { stopped?: string } = {
    [Symbol.dispose]() {
      clearTimeout(timer);
      connection.stream.off('data', count);
      connection.off('copyInResponse', refuseCopy).off('copyOutResponse', refuseCopy);
      signal.removeEventListener('abort', cancel);
    },
  };
  return watch;
}
