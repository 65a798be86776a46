import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import pLimit from 'p-limit';
import { describeError } from '#shared/errors.ts';
import { expandReferences } from '../../sandboxes/references.ts';
import { type Door, openDoor } from '../../support/door.ts';
import { VERSION } from '../../support/package.ts';
import type { Scratch, TemporaryFolder } from '../../workspace/scratch.ts';
import type { Instance, ServedApi, VerifierSettings } from '../environment.ts';
import type { ServerSpec } from '../server-spec.ts';
import { RecordTree } from '../shapes/records/record-tree.ts';
import type { Snapshot } from '../snapshot.ts';
import { Refusal, type Twin, type TwinReply, type TwinRequest, Uncovered } from './twin.ts';

/** What a verifier is given as its token. Its door is what keeps others out. */
export const VERIFIER_TOKEN = 'sandbox-token';

/** A service, and what MCPMark gives its solvers and verifiers. */
export interface Service extends Pick<Instance, 'variables' | 'aliases'> {
  /** Such as "GitHub". */
  name: string;
  /** The API's own first. */
  hosts: [string, ...string[]];
  /** Sent with the engine's own requests. */
  headers?: Record<string, string>;
  /** Its reply to a wrong token. */
  unauthorised: unknown;
  /** Its body for an error of ours, which its clients can read. */
  errorBody(status: number, message: string): unknown;
  verifier: Pick<VerifierSettings, 'args' | 'env' | 'packages'>;
  servers(api: TwinInstance): ServerSpec[];
}

/** A twin as a sandbox's system: behind a door for verifiers, and on loopback, behind a token, for any other client. */
export class TwinInstance implements Instance, ServedApi {
  readonly api = this;
  readonly makesIds = true;
  readonly variables: Instance['variables'];
  readonly aliases: Instance['aliases'];
  readonly system: Instance['system'];
  readonly servers: ServerSpec[];
  readonly verifierSettings: VerifierSettings;
  readonly #twin: Twin;
  readonly #service: Service;
  readonly #sockets: TemporaryFolder;
  readonly #door: Door;
  readonly #queue = pLimit(1);
  readonly #listeners: Server[] = [];
  #served: ReturnType<ServedApi['listen']> | undefined;
  #gaps: string[] = [];

  private constructor(twin: Twin, service: Service, sockets: TemporaryFolder, door: Door) {
    this.#door = door;
    this.#twin = twin;
    this.#service = service;
    this.#sockets = sockets;
    this.variables = service.variables;
    this.aliases = service.aliases;
    this.system = { name: `${service.name} twin`, version: VERSION, confined: true };
    this.verifierSettings = {
      ...service.verifier,
      folders: [],
      env: { ...service.verifier.env, TASKWRIGHT_REROUTE: door.address },
      sockets: [door.address],
    };
    this.servers = service.servers(this);
  }

  static async start(twin: Twin, service: Service, scratch: Scratch): Promise<TwinInstance> {
    const sockets = scratch.forSockets();
    const door = await openDoor(join(sockets.path, 'api'), (visitor) => server.emit('connection', visitor));
    const instance = new TwinInstance(twin, service, sockets, door);
    const server = instance.#serverFor('verifier', () => true);
    return instance;
  }

  snapshot(): Promise<Snapshot> {
    return this.#queue(async () => (await this.#twin.snapshot()).snapshot);
  }

  load(snapshot: Snapshot): Promise<void> {
    return this.#queue(() => this.#twin.load(RecordTree.of(snapshot)));
  }

  /** Never throws. What the twin lacks, or trips over, is answered with a 5xx and kept as a gap. */
  answer(request: TwinRequest): Promise<TwinReply> {
    return this.#queue(async () => {
      try {
        if (request.from === 'verifier' && !this.#service.hosts.includes(request.url.hostname))
          throw new Uncovered(`the host ${request.url.hostname}, and no request leaves the sandbox`);
        return await this.#twin.handle(request);
      } catch (error) {
        if (error instanceof Refusal) return error.reply;
        const { name, errorBody } = this.#service;
        const [status, gap] =
          error instanceof Uncovered
            ? [501, `The ${name} twin does not cover ${error.message}.`]
            : [
                500,
                `The ${name} twin broke on ${request.method} ${request.url.pathname}: ${describeError(error).message}`,
              ];
        this.#gaps = [...new Set([...this.#gaps, gap])].slice(0, 10);
        return { status, body: errorBody(status, gap) };
      }
    });
  }

  /** A request from inside the engine, as a client's. `path` has its query. */
  async send(
    method: string,
    path: string,
    json?: unknown,
    headers?: Record<string, string>,
  ): Promise<TwinReply & { status: number }> {
    const { hosts, headers: usual } = this.#service;
    const reply = await this.answer({
      method,
      url: new URL(path, `https://${hosts[0]}`),
      headers: { ...usual, ...headers },
      body: Buffer.from(json === undefined ? '' : JSON.stringify(json)),
      from: 'client',
    });
    return { ...reply, status: reply.status ?? 200 };
  }

  async get(path: string): Promise<{ status: number; body: unknown }> {
    const gaps = this.#gaps;
    const { status, body } = await this.send(
      'GET',
      expandReferences(path, { ...this.variables, ...this.aliases }),
    );
    // A reader's gap must not be laid at the next solver's or verifier's door.
    if (status >= 500) this.#gaps = gaps;
    return { status, body: Buffer.isBuffer(body) ? body.toString() : body };
  }

  listen(port = 0): Promise<{ url: string; token: string }> {
    this.#served ??= this.#listen(port);
    return this.#served;
  }

  takeGaps(): string[] {
    return this.#gaps.splice(0);
  }

  async dispose(): Promise<void> {
    using _sockets = this.#sockets;
    for (const server of this.#listeners) server.close().closeAllConnections();
    await this.#door[Symbol.asyncDispose]();
    await this.#queue(async () => this.#twin.dispose?.());
  }

  async #listen(port: number): ReturnType<ServedApi['listen']> {
    const token = randomBytes(20).toString('hex');
    const server = this.#serverFor('client', (request) => tokenOf(request) === token);
    this.#listeners.push(server);
    await once(server.listen({ host: '127.0.0.1', port }), 'listening');
    return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, token };
  }

  #serverFor(from: TwinRequest['from'], admits: (request: IncomingMessage) => boolean): Server {
    const serve = async (request: IncomingMessage): Promise<TwinReply> => {
      if (!admits(request))
        return {
          status: 401,
          headers: { 'www-authenticate': 'Basic realm="twin"' },
          body: this.#service.unauthorised,
        };
      const { method = 'GET', url = '/', headers } = request;
      const origin = `${from === 'verifier' ? 'https' : 'http'}://${headers.host}`;
      return this.answer({ method, url: new URL(origin + url), headers, body: await buffer(request), from });
    };
    return createServer((request, response) => {
      serve(request).then(
        ({ status = 200, headers, body }) => {
          const isJson = body !== undefined && !Buffer.isBuffer(body);
          response.statusCode = status;
          response.setHeaders(
            new Map(
              Object.entries({
                ...(isJson && { 'content-type': 'application/json; charset=utf-8' }),
                ...headers,
              }),
            ),
          );
          response.end(isJson ? JSON.stringify(body) : body);
        },
        () => response.destroy(),
      );
    });
  }
}

/** As a bearer token, or as the password that git sends. */
function tokenOf({ headers: { authorization = '' } }: IncomingMessage): string | undefined {
  const [scheme = '', value = ''] = authorization.split(' ');
  return /^basic$/i.test(scheme) ? Buffer.from(value, 'base64').toString().split(':').at(-1) : value;
}
