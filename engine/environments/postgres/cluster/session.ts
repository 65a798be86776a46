import type pg from 'pg';

/** Every sandbox's database. A step says `{{database}}`, since a harness chooses another name. */
export const DATABASE = 'taskwright_sandbox';
export const SUPERUSER = 'postgres';
/** It only names the socket's file: a cluster with a socket listens on no port. */
export const PORT = 5432;

const GOODBYE_MS = 500;

/** For Taskwright's own sessions, which no setting of a role or a database may change. */
export const OWN_OPTIONS = Object.entries({
  role: SUPERUSER,
  search_path: 'pg_catalog',
  client_encoding: 'UTF8',
  standard_conforming_strings: 'on',
  datestyle: 'iso,mdy',
  intervalstyle: 'postgres',
  timezone: 'UTC',
  extra_float_digits: '3',
  bytea_output: 'hex',
  lc_monetary: 'C',
  quote_all_identifiers: 'off',
  default_transaction_read_only: 'off',
  statement_timeout: '0',
  idle_in_transaction_session_timeout: '0',
  idle_session_timeout: '0',
  lock_timeout: '20s',
})
  .map(([name, value]) => `-c ${name}=${value}`)
  .join(' ');

/** Where a cluster is reached. `env` is what else a client of libpq needs. */
export interface Endpoint extends Pick<pg.ClientConfig, 'ssl'> {
  host: string;
  port: number;
  env?: Record<string, string>;
}

/** One connection: to a sandbox's database as its superuser, or to a server of the user's. */
export class Session implements AsyncDisposable {
  readonly client: pg.Client;
  closed = false;

  private constructor(client: pg.Client) {
    this.client = client;
    // A query in flight rejects by itself.
    for (const event of ['error', 'end'] as const) client.on(event as 'end', () => (this.closed = true));
  }

  /** Each field is given, so that none comes from the user's PG variables. */
  static open({ host, port, ssl = false }: Endpoint, options: string, database = DATABASE): Promise<Session> {
    return Session.connect({
      host,
      port,
      user: SUPERUSER,
      password: 'unused',
      database,
      ssl,
      application_name: 'taskwright',
      options: options || '-c client_encoding=UTF8',
    });
  }

  static async connect(config: pg.ClientConfig): Promise<Session> {
    const { Client } = await import('pg');
    const session = new Session(new Client(config));
    await session.client.connect().catch((error: unknown) => {
      session.cut();
      throw error;
    });
    return session;
  }

  /** Of the last statement. */
  async rows<Row extends object>(sql: string, values?: unknown[]): Promise<Row[]> {
    return [await this.client.query<Row>(sql, values)].flat().at(-1)?.rows ?? [];
  }

  /** Fails whatever is in flight. */
  cut(): void {
    this.client.connection.stream.destroy();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.closed) return;
    // A program that SQL left running keeps the server's end open.
    const timer = setTimeout(() => this.cut(), GOODBYE_MS);
    await this.client.end();
    clearTimeout(timer);
  }
}
