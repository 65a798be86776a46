import { once } from 'node:events';
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { type AddressInfo, createServer, type ListenOptions, type Server, type Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { TLSSocket } from 'node:tls';
import { describeError } from '#shared/errors.ts';
import { throwawayCertificate } from './certificate.ts';
import { plainReply, type SiteReply, type SiteRequest } from './content.ts';

const TLS_HANDSHAKE = 0x16;
/** What belongs to one connection, and not to the reply. */
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade)$/;

export const endToEnd = <Value>(headers: Record<string, Value>): Record<string, Value> =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));

/** An HTTP proxy that hands every request to one function, and never dials out. */
export class SiteProxy implements AsyncDisposable {
  readonly #answer: (request: SiteRequest) => Promise<SiteReply>;
  readonly #http = createHttpServer((request, response) => void this.#serve(request, response));
  readonly #listeners: Server[] = [];
  readonly #connections = new Set<Socket>();

  constructor(answer: (request: SiteRequest) => Promise<SiteReply>) {
    this.#answer = answer;
    this.#http.on('connect', (_request, socket: Socket) => {
      socket.write('HTTP/1.1 200 Connection Established\r\n\r\n');
      this.accept(socket);
    });
  }

  /** Returns the port. */
  async listen(where: ListenOptions): Promise<number> {
    const listener = createServer({ noDelay: true }, (socket) => {
      this.#connections.add(socket);
      socket.on('close', () => this.#connections.delete(socket));
      this.accept(socket);
    });
    this.#listeners.push(listener);
    await once(listener.listen(where), 'listening');
    return (listener.address() as AddressInfo).port;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const socket of this.#connections) socket.destroy();
    await Promise.all(this.#listeners.map((listener) => new Promise((done) => listener.close(done))));
  }

  /** A client may begin with TLS, in a tunnel or not. */
  accept(socket: Socket): void {
    socket.on('error', () => socket.destroy());
    socket.once('readable', async () => {
      const first: Buffer | null = socket.read();
      if (!first) return void socket.destroy();
      socket.unshift(first);
      if (first[0] !== TLS_HANDSHAKE) return void this.#http.emit('connection', socket);
      const secureContext = await throwawayCertificate();
      if (!socket.destroyed)
        this.#http.emit('connection', new TLSSocket(socket, { isServer: true, secureContext }));
    });
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', url = '/', headers } = request;
    try {
      const scheme = 'encrypted' in request.socket ? 'https' : 'http';
      const address = new URL(url.startsWith('/') ? `${scheme}://${headers.host}${url}` : url);
      const reply = await this.#answer({ method, url: address, headers, body: await buffer(request) });
      response.writeHead(reply.status, { ...endToEnd(reply.headers), 'content-length': reply.body.length });
      response.end(reply.body);
    } catch (error) {
      const { status, headers, body } = plainReply(502, describeError(error).message);
      response.writeHead(status, headers).end(body);
    }
  }
}
