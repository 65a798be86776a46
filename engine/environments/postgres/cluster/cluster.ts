import { linkSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { removeFolder, type Scratch } from '../../../workspace/scratch.ts';
import type { Installation } from './installation.ts';
import { type Launch, Launched } from './launch.ts';
import { DATABASE, OWN_OPTIONS, PORT, Session, SUPERUSER } from './session.ts';

const SOCKET = `.s.PGSQL.${PORT}`;
const READY = 'ready to accept connections';

/** A private PostgreSQL server on a data folder. Roles and settings belong to a cluster, so no sandbox shares one. */
export class Cluster implements AsyncDisposable {
  readonly installation: Installation;
  readonly data: string;
  /** The folder of the socket, which the server cannot write to, and so cannot point at another server. */
  readonly sockets: string;
  readonly #serverSockets: string;
  readonly #socketRoot: string;
  readonly #scratch: Scratch;
  #server: Launched | undefined;

  constructor(installation: Installation, data: string, scratch: Scratch) {
    this.installation = installation;
    this.data = data;
    this.#scratch = scratch;
    // Not in the workspace: a socket's path may have only about 100 bytes.
    this.#socketRoot = mkdtempSync(join(realpathSync(tmpdir()), `taskwright-${scratch.identity}-`));
    this.sockets = join(this.#socketRoot, 'client');
    this.#serverSockets = join(this.#socketRoot, 'server');
    for (const folder of [this.sockets, this.#serverSockets]) mkdirSync(folder);
  }

  async start(env: Record<string, string> = {}): Promise<void> {
    const server = await this.#launch({
      program: 'postgres',
      args: ['-D', this.data, '-k', this.#serverSockets],
      writable: [this.data, this.#serverSockets],
      env,
    });
    this.#server = server;
    const ready = await new Promise<boolean>((resolve) => {
      const look = (): void => void (server.complaints.includes(READY) && resolve(true));
      server.child.stderr?.on('data', look);
      void server.ended.then(() => resolve(false));
      look();
    });
    if (!ready) throw this.#broken('did not start');
    linkSync(join(this.#serverSockets, SOCKET), join(this.sockets, SOCKET));
    if (!lstatSync(join(this.sockets, SOCKET)).isSocket()) throw this.#broken('made no socket');
  }

  /** Unless it is stopped cleanly, its data folder is fit only to be overwritten. */
  async stop({ cleanly = false } = {}): Promise<void> {
    await this.#server?.stop(cleanly ? 'SIGINT' : 'SIGKILL');
    if (cleanly && (await this.#server?.ended) !== 0) throw this.#broken('did not stop cleanly');
    this.#server = undefined;
    rmSync(join(this.sockets, SOCKET), { force: true });
    for (const name of readdirSync(this.#serverSockets)) removeFolder(join(this.#serverSockets, name));
  }

  /** With no options, it has the settings that a solver or a verifier would get. */
  async connect(options = OWN_OPTIONS, database = DATABASE): Promise<Session> {
    try {
      return await Session.open(this.sockets, options, database);
    } catch (error) {
      throw this.#broken(`cannot be reached (${describeError(error).message})`);
    }
  }

  /** Runs one of PostgreSQL's own programs against this cluster, and returns what it printed. */
  async run({ readable = [], env, ...launch }: Launch, signal?: AbortSignal): Promise<string> {
    const connection = {
      PGHOST: this.sockets,
      PGUSER: SUPERUSER,
      PGDATABASE: DATABASE,
      PGOPTIONS: OWN_OPTIONS,
    };
    const launched = await this.#launch({
      ...launch,
      readable: [this.sockets, ...readable],
      env: { ...connection, ...env },
    });
    const stop = (): void => void launched.stop();
    signal?.addEventListener('abort', stop);
    launched.child.stdin?.end();
    const [output, status] = await Promise.all([
      launched.child.stdout && text(launched.child.stdout),
      launched.ended,
    ]);
    signal?.removeEventListener('abort', stop);
    signal?.throwIfAborted();
    if (status !== 0)
      throw new TaskwrightError('broken', `${launch.program} failed. ${launched.complaints.trim()}`);
    return output ?? '';
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.stop();
    removeFolder(this.#socketRoot);
  }

  #launch(launch: Launch): Promise<Launched> {
    return Launched.start(this.installation, launch, this.#scratch);
  }

  #broken(what: string): Error {
    const said = this.#server?.complaints.trim().split('\n').slice(-4).join('\n');
    return new TaskwrightError(
      'broken',
      `The sandbox's PostgreSQL ${what}.${said ? ` Its last words:\n${said}` : ''}`,
    );
  }
}
