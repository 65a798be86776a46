import { pipeline } from 'node:stream/promises';
import { TaskwrightError } from '#shared/errors.ts';
import { type Job, pacer } from '../../../support/job.ts';
import { DumpFault } from '../../shapes/tables/dump-fault.ts';
import type { Statement } from '../../shapes/tables/splitter.ts';
import { quoteName } from '../../shapes/tables/sql.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Session } from '../cluster/session.ts';
import type { Bytes } from './bytes.ts';
import { Databases } from './databases.ts';
import { DumpText } from './dump-text.ts';
import type { Notes } from './notes.ts';
import { actionsIn, takesRows } from './psql-script.ts';
import { faultOf, isRefusal } from './refusals.ts';
import { adapt, type Repair, repair } from './repairs.ts';

/** SQL as psql reads it. */
export interface Dump {
  /** For messages, such as a file's path. */
  name: string;
  /** Called when its turn comes. An error that the stream throws is passed on. */
  open(): Bytes;
  /** The one to capture, if it holds several. */
  database?: string;
}

/** Only these are ever repaired, and so need a savepoint inside a transaction. */
const REPAIRABLE = /^(CREATE|ALTER|DROP|GRANT|REVOKE|DO|SET(?!\s+TRANSACTION\b))\b/i;
/** A transaction learns of another session's new role only when it takes a new lock. */
const CATCH_UP = 'SELECT FROM pg_catalog.pg_roles; ROLLBACK TO taskwright; RELEASE taskwright';
/** Whatever the dump sets for its roles, it can still be restored. */
const OPTIONS = '-c client_encoding=UTF8 -c default_transaction_read_only=off -c statement_timeout=0';

export async function restoreDump(dump: Dump, cluster: Cluster, notes: Notes, job: Job): Promise<void> {
  await using text = await DumpText.open(dump.open());
  await using restorer = new Restorer(cluster, await cluster.connect(OPTIONS), text, notes, job);
  try {
    await restorer.restore(new Databases(notes, dump.database));
  } catch (error) {
    job.signal.throwIfAborted();
    if (!(error instanceof DumpFault)) throw error;
    const place = error.line > 0 ? `${dump.name}, line ${error.line}` : dump.name;
    throw new TaskwrightError('bad-input', `${place}: ${error.message}`);
  }
}

/** Runs a dump statement by statement, so that it can mend what is safe to mend and name the line of the rest. */
class Restorer implements AsyncDisposable {
  readonly #cluster: Cluster;
  readonly #text: DumpText;
  readonly #notes: Notes;
  readonly #job: Job;
  readonly #last: string[] = [];
  readonly #hangUp = (): void => this.#session.cut();
  #session: Session;

  constructor(cluster: Cluster, session: Session, text: DumpText, notes: Notes, job: Job) {
    this.#cluster = cluster;
    this.#session = session;
    this.#text = text;
    this.#notes = notes;
    this.#job = job;
    job.signal.addEventListener('abort', this.#hangUp);
  }

  async restore(databases: Databases): Promise<void> {
    const pace = pacer(this.#job, 'Restoring the dump');
    let isEmpty = true;
    for await (const action of actionsIn(this.#text, this.#notes)) {
      const { line } = action;
      isEmpty = false;
      await pace(line);
      if ('connect' in action) {
        await this.#reconnect();
        const become = action.user ? [`SET SESSION AUTHORIZATION ${quoteName(action.user)}`] : [];
        for (const sql of [...databases.connect(action.connect), ...become]) await this.#run({ sql, line });
      } else if (databases.admits(action)) {
        const rows = await this.#run(action);
        for (const sql of action.generates ? rows.flatMap(Object.values) : []) {
          if (sql && databases.admits({ sql, line })) await this.#run({ sql, line });
        }
      } else if (takesRows(action.sql)) for await (const _ of this.#text.rows());
    }
    if (isEmpty) throw new DumpFault(0, 'It holds no SQL. For an empty database, capture from "empty".');
    await this.#reconnect();
    for (const statement of databases.finish()) await this.#run(statement);
    await this.#asSuperuser(this.#last);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#job.signal.removeEventListener('abort', this.#hangUp);
    await this.#session[Symbol.asyncDispose]();
  }

  get #inTransaction(): boolean {
    return this.#session.client.getTransactionStatus() !== 'I';
  }

  async #reconnect(): Promise<void> {
    if (this.#inTransaction) {
      throw new DumpFault(
        this.#text.line,
        'A transaction is left open, so its work would be lost. Add a COMMIT.',
      );
    }
    await this.#session[Symbol.asyncDispose]();
    this.#session = await this.#cluster.connect(OPTIONS);
  }

  async #run(statement: Statement): Promise<object[]> {
    const tried = new Set<string>();
    const adapted = adapt(statement.sql);
    let sql = adapted ? await this.#apply(adapted) : statement.sql;
    while (sql !== undefined) {
      const isGuarded = this.#inTransaction && REPAIRABLE.test(sql);
      try {
        if (isGuarded) await this.#session.rows('SAVEPOINT taskwright');
        const rows = await (takesRows(sql) ? this.#copy(sql) : this.#session.rows(sql));
        if (isGuarded) await this.#session.rows('RELEASE taskwright');
        return rows;
      } catch (error) {
        if (!isRefusal(error)) throw error;
        const mended: Repair | undefined = tried.has(error.message) ? undefined : repair(sql, error.message);
        if (!mended || !REPAIRABLE.test(sql)) throw faultOf(error, statement, this.#cluster.installation);
        tried.add(error.message);
        if (isGuarded) await this.#session.rows('ROLLBACK TO taskwright');
        sql = await this.#apply(mended);
        if (isGuarded) await this.#session.rows(CATCH_UP);
      }
    }
    return [];
  }

  async #apply({ note, first, instead, last }: Repair): Promise<string | undefined> {
    if (note) this.#notes.add(...note);
    if (first) await this.#asSuperuser(first);
    if (last) this.#last.push(last);
    return instead;
  }

  /** In a session of its own, since the dump's may have taken another role. */
  async #asSuperuser(statements: string[]): Promise<void> {
    await using session = await this.#cluster.connect();
    for (const sql of statements) await session.rows(sql);
  }

  async #copy(sql: string): Promise<[]> {
    const { from } = await import('pg-copy-streams');
    await pipeline(this.#text.rows(/\bstdin\b.*\bcsv\b/is.test(sql)), this.#session.client.query(from(sql)));
    return [];
  }
}
