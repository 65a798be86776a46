import type { Statement } from '#shared/behaviour.ts';
import type { Cell } from '#shared/database.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { expandReferences } from '../../../../../sandboxes/references.ts';
import type { Sandbox } from '../../../../../sandboxes/sandbox.ts';
import { readTemplate } from '../../../../../support/package.ts';
import type { Replay } from '../../../../../verifiers/demonstration.ts';
import { take, tally } from '../../row-diff.ts';
import { type Session, sessionOn } from '../../session.ts';
import { quoteName } from '../../sql.ts';

const BEHAVIOUR_TEMPLATE = 'behaviour_helpers';
let helpers: string | undefined;

/** Read from the verifier's own helpers, so that drafting sees just what grading will. */
export function verifierSql(name: string): string {
  helpers ??= readTemplate(`verifiers/${BEHAVIOUR_TEMPLATE}.py`);
  const sql = new RegExp(`^${name} = """(.*?)"""`, 'ms').exec(helpers)?.[1];
  if (!sql) throw new Error(`${BEHAVIOUR_TEMPLATE}.py has no ${name}.`);
  return sql.replaceAll('\\\\', '\\');
}

const AS_TEXT = { getTypeParser: () => (text: string) => text };
const MOST_ROWS_READ = 200_000;
const ADVANCE_SEQUENCES = `
  SELECT setval(format('%I.%I', schemaname, sequencename), position + 7919)
  FROM pg_sequences, coalesce(last_value, start_value) position
  WHERE increment_by > 0 AND position < max_value - 20000`;

export interface Grid<Value = Cell> {
  columns: string[];
  rows: Value[][];
}

/** An edited row is both added and removed. */
export interface TableChange {
  columns: string[];
  added: Cell[][];
  removed: Cell[][];
}

export interface Failure {
  code: string;
  message: string;
  /** `raise` is a function's own refusal, and `routine` any other error inside one. */
  from: 'raise' | 'routine' | 'statement';
}

/** What a statement did. After an error, there are no rows and no changes. */
export interface Outcome extends Grid {
  error?: Failure;
  changes: Map<string, TableChange>;
}

/** Runs SQL on one end state as its verifier will: every value as text, and everything rolled back. */
export class Trials implements AsyncDisposable {
  /** Whether generated keys come out as others than they would. */
  advanceSequences = false;
  readonly #sandbox: Sandbox;
  readonly #signal: AbortSignal;
  /** One for each set of settings, since none can be unset again. */
  readonly #sessions = new Map<string, Session>();
  #session: Session | undefined;

  private constructor(sandbox: Sandbox, signal: AbortSignal) {
    this.#sandbox = sandbox;
    this.#signal = signal;
  }

  static on<T>(
    { sandbox, end }: Replay,
    signal: AbortSignal,
    work: (trials: Trials) => Promise<T>,
  ): Promise<T> {
    return sandbox.inspect(end, async () => {
      await using trials = new Trials(sandbox, signal);
      return await work(trials);
    });
  }

  /** An error of the server's that `work` lets through becomes `bad-input`. */
  async rolledBack<T>(work: () => Promise<T>, settings: string[] = []): Promise<T> {
    this.#signal.throwIfAborted();
    const key = settings.join();
    const session = this.#sessions.get(key) ?? (await this.#connect());
    this.#sessions.set(key, session);
    this.#session = session;
    try {
      await this.run(verifierSql('OPEN_TRIAL'));
      return await work();
    } catch (error) {
      const failure = failureOf(error);
      throw failure ? new TaskwrightError('bad-input', `PostgreSQL says: ${failure.message}.`) : error;
    } finally {
      if (session.closed) this.#sessions.delete(key);
      else await this.run('ROLLBACK');
    }
  }

  /** The result of the last statement. Only for use inside `rolledBack`. */
  async run(text: string, values?: unknown[]): Promise<Grid> {
    const results = await this.#session?.client.query({ text, values, rowMode: 'array', types: AS_TEXT });
    const { fields = [], rows = [] } = [results].flat().at(-1) ?? {};
    return { columns: fields.map(({ name }) => name), rows };
  }

  /** The rows of a query of our own, as objects. */
  async read<Row>(sql: string, values?: unknown[]): Promise<Row[]> {
    const { rows } = await this.rolledBack(() =>
      this.run(`SELECT json_agg(found) FROM (${sql}) found`, values),
    );
    return JSON.parse(rows[0]?.[0] ?? '[]');
  }

  async digest(sql: string): Promise<string> {
    const { rows } = await this.run(`${verifierSql('DIGEST_OF_ROWS')} FROM (${sql}\n) digested`);
    return String(rows[0]?.[0]);
  }

  async cost(sql: string): Promise<number> {
    const { rows } = await this.run(`EXPLAIN (FORMAT JSON) ${sql}`);
    return JSON.parse(String(rows[0]?.[0]))[0].Plan['Total Cost'];
  }

  /** The counterpart of the verifier's `run_case`. */
  observe(statement: Statement, timeout = '5s'): Promise<Outcome> {
    const {
      sql,
      role,
      setup,
      settings = {},
      watch = [],
    } = expandReferences(statement, this.#sandbox.instance.variables);
    return this.rolledBack(async () => {
      await this.run(`SET LOCAL statement_timeout = '${timeout}'`);
      if (this.advanceSequences) await this.run(ADVANCE_SEQUENCES);
      if (setup) await this.run(setup);
      for (const setting of Object.entries(settings))
        await this.run('SELECT set_config($1, $2, true)', setting);
      await this.run(
        `SAVEPOINT untouched; ${role ? `SET LOCAL SESSION AUTHORIZATION ${quoteName(role)}` : ''}`,
      );
      let result: Grid;
      try {
        result = await this.#bounded(sql);
        await this.run('SET CONSTRAINTS ALL IMMEDIATE; SET LOCAL SESSION AUTHORIZATION DEFAULT');
      } catch (cause) {
        const error = failureOf(cause);
        if (!error || /^(08|53|57|58|XX)/.test(error.code)) throw cause;
        return { error, columns: [], rows: [], changes: new Map() };
      }
      return { ...result, changes: await this.#changes(watch) };
    }, Object.keys(settings));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const session of this.#sessions.values()) await session[Symbol.asyncDispose]();
  }

  async #connect(): Promise<Session> {
    const session = await sessionOn(this.#sandbox.instance);
    await session.rows('SET search_path = public; SET role = none');
    return session;
  }

  /** Like `run`, but it holds no endless result in memory. */
  async #bounded(text: string): Promise<Grid> {
    const { Query } = await import('pg');
    const config = { text, rowMode: 'array', types: AS_TEXT };
    const query = new Query(config);
    const rowsOf = new Map<unknown, Cell[][]>();
    let seen = 0;
    query.on('row', (row, result) => {
      const rows = rowsOf.get(result) ?? [];
      if (++seen <= MOST_ROWS_READ) rowsOf.set(result, rows).get(result)?.push(row);
    });
    const last = await new Promise<{ fields: { name: string }[] } | undefined>((resolve, reject) => {
      query.on('error', reject).on('end', (results) => resolve([results].flat().at(-1)));
      this.#session?.client.query(query);
    });
    if (seen > MOST_ROWS_READ) throw new TaskwrightError('bad-input', 'It reads or changes too many rows.');
    return { columns: last?.fields.map(({ name }) => name) ?? [], rows: rowsOf.get(last) ?? [] };
  }

  async #changes(watch: string[]): Promise<Map<string, TableChange>> {
    const { rows: touched } = await this.run(verifierSql('TOUCHED_TABLES'));
    const tables = new Map(touched.map(([table, whole]) => [String(table), whole === 't']));
    for (const view of watch) tables.set(view, true);
    const after = new Map<string, Grid>();
    for (const [table, whole] of tables) after.set(table, await this.#touchedRows(table, whole));
    await this.run('ROLLBACK TO untouched');

    const changes = new Map<string, TableChange>();
    for (const [table, { columns, rows }] of after) {
      const before = await this.#touchedRows(table, tables.get(table));
      const [added, removed] = [without(rows, before.rows), without(before.rows, rows)];
      if (added.length + removed.length > 0) changes.set(table, { columns, added, removed });
    }
    return changes;
  }

  async #touchedRows(table: string, whole = false): Promise<Grid> {
    if (!whole) return this.#bounded(`SELECT * FROM ${table} ${verifierSql('TOUCHED_ROWS')}`);
    const { rows } = await this.run('SELECT FROM pg_class WHERE oid = to_regclass($1) AND relispopulated', [
      table,
    ]);
    return rows.length > 0 ? this.#bounded(`SELECT * FROM ${table}`) : { columns: [], rows: [] };
  }
}

function without(rows: Cell[][], others: Cell[][]): Cell[][] {
  const left = tally(others.map((row) => JSON.stringify(row)));
  return rows.filter((row) => !take(left, JSON.stringify(row)));
}

function failureOf(error: unknown): Failure | undefined {
  if (!(error instanceof Error && 'severity' in error)) return undefined;
  const { code = '', routine, where } = error as { code?: string; routine?: string; where?: string };
  const from = routine === 'exec_stmt_raise' ? 'raise' : where ? 'routine' : 'statement';
  return { code, message: error.message, from };
}

/** The result, or else why the input could not give one. */
export async function attempt<T>(work: () => Promise<T>): Promise<T | TaskwrightError> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof TaskwrightError && error.code === 'bad-input') return error;
    throw error;
  }
}
