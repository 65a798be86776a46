import { chownSync, linkSync, lstatSync, mkdirSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { addressOfPort, hasUnixSockets } from '../../../support/door.ts';
import { onAbort } from '../../../support/on-abort.ts';
import { removeFolder, type Scratch, type TemporaryFolder } from '../../../workspace/scratch.ts';
import { findCustody, ownerOf } from './custody.ts';
import { DataFolder } from './data-folder.ts';
import { findPostgres, type Installation } from './installation.ts';
import { type Host, type Launch, Launched } from './launch.ts';
import { Loopback } from './loopback.ts';
import { DATABASE, type Endpoint, OWN_OPTIONS, PORT, Session, SUPERUSER } from './session.ts';

const SOCKET = `.s.PGSQL.${PORT}`;
const READY = 'ready to accept connections';

/** A private PostgreSQL server on a data folder. Roles and settings belong to a cluster, so no sandbox shares one. */
export class Cluster implements AsyncDisposable {
  readonly installation: Installation;
  readonly confined: boolean;
  readonly data: DataFolder;
  /** The folder of the socket, or of the key. A confined server cannot write to it, and so cannot point it at another server. */
  readonly sockets: string;
  readonly #serverSockets: string;
  readonly #outside: TemporaryFolder;
  readonly #host: Host;
  #loopback: Loopback | undefined;
  #server: Launched | undefined;

  private constructor(host: Host, folder: string) {
    this.installation = host.installation;
    this.confined = 'wrap' in host.custody;
    this.#host = host;
    this.#outside = host.scratch.forSockets();
    const { path } = this.#outside;
    this.sockets = join(path, 'client');
    this.#serverSockets = this.confined ? join(path, 'server') : this.sockets;
    for (const each of [this.sockets, this.#serverSockets]) mkdirSync(each, { recursive: true });
    const owner = ownerOf(host.custody);
    if (owner) for (const each of [path, this.sockets]) chownSync(each, owner.uid, owner.gid);
    // Another user cannot reach into the workspace.
    this.data = new DataFolder(join(owner ? path : realpathSync(folder), 'data'), owner);
  }

  /** Not yet started, and with no data. The caller removes `folder` afterwards. */
  static async create(folder: string, scratch: Scratch): Promise<Cluster> {
    const [installation, custody] = [await findPostgres(), await findCustody()];
    const cluster = new Cluster({ installation, custody, scratch }, folder);
    if (!hasUnixSockets()) cluster.#loopback = await Loopback.create(cluster.sockets, ownerOf(custody));
    return cluster;
  }

  /** A port holds only until the next start. */
  get endpoint(): Endpoint {
    return this.#loopback?.endpoint ?? { host: this.sockets, port: PORT };
  }

  /** What a confined client must reach. */
  get doors(): string[] {
    return [this.sockets, ...(this.#loopback ? [addressOfPort(this.#loopback.port)] : [])];
  }

  async start(env: Record<string, string> = {}, preload: readonly string[] = []): Promise<void> {
    const listening = (await this.#loopback?.nextArguments()) ?? ['-k', this.#serverSockets];
    const server = await Launched.start(this.#host, {
      program: 'postgres',
      args: ['-D', this.data.path, ...listening, `--shared_preload_libraries=${preload.join()}`],
      writable: [this.data.path, this.#serverSockets],
      env,
    });
    this.#server = server;
    server.output.resume();
    const ready = await new Promise<boolean>((resolve) => {
      const look = (): void => void (server.complaints.includes(READY) && resolve(true));
      server.child.stderr?.on('data', look);
      void server.ended.then(() => resolve(false));
      look();
    });
    if (!ready) throw this.broken('did not start');
    if (this.#loopback) return;
    if (this.confined) linkSync(join(this.#serverSockets, SOCKET), join(this.sockets, SOCKET));
    if (!lstatSync(join(this.sockets, SOCKET)).isSocket()) throw this.broken('made no socket');
  }

  /** Fails whatever it is doing. It must still be stopped. */
  kill(): void {
    void this.#server?.stop();
  }

  /** Unless it is stopped cleanly, its data folder is fit only to be overwritten. */
  async stop({ cleanly = false } = {}): Promise<void> {
    await this.#server?.stop(cleanly ? 'SIGINT' : undefined);
    if (cleanly && (await this.#server?.ended) !== 0) throw this.broken('did not stop cleanly');
    this.#server = undefined;
    if (this.#loopback) return;
    rmSync(join(this.sockets, SOCKET), { force: true });
    if (this.confined) {
      removeFolder(this.#serverSockets);
      mkdirSync(this.#serverSockets);
    } else for (const name of readdirSync(this.sockets)) removeFolder(join(this.sockets, name));
  }

  /** With no options, it has the settings that a solver or a verifier would get. */
  async connect(options = OWN_OPTIONS, database = DATABASE): Promise<Session> {
    try {
      return await Session.open(this.endpoint, options, database);
    } catch (error) {
      throw this.broken(`cannot be reached (${describeError(error).message})`);
    }
  }

  /** Runs one of PostgreSQL's own programs against this cluster, and returns what it printed. */
  async run({ readable = [], env, ...launch }: Launch, signal?: AbortSignal): Promise<string> {
    const { host, port, env: guard } = this.endpoint;
    const connection = {
      ...guard,
      PGHOST: host,
      PGPORT: String(port || PORT),
      PGUSER: SUPERUSER,
      PGDATABASE: DATABASE,
      PGOPTIONS: OWN_OPTIONS,
    };
    const launched = await Launched.start(this.#host, {
      ...launch,
      readable: [this.sockets, ...readable],
      env: { ...connection, ...env },
    });
    if (signal?.aborted) await launched.stop();
    using _watching = signal && onAbort(signal, () => launched.stop());
    launched.child.stdin?.end();
    const [output, status] = await Promise.all([text(launched.output), launched.ended]);
    signal?.throwIfAborted();
    if (status !== 0)
      throw new TaskwrightError('broken', `${launch.program} failed. ${launched.complaints.trim()}`);
    // There, it prints in text mode.
    return process.platform === 'win32' ? output.replaceAll('\r\n', '\n') : output;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using _outside = this.#outside;
    await this.#server?.stop();
  }

  /** An error that says what went wrong with the server, and what it last logged. */
  broken(what: string): TaskwrightError {
    const said = this.#server?.complaints.trim().split('\n').slice(-4).join('\n');
    return new TaskwrightError(
      'broken',
      `The sandbox's PostgreSQL ${what}.${said ? ` Its last words:\n${said}` : ''}`,
    );
  }
}
