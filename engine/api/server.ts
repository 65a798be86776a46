import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { RPCHandler } from '@orpc/server/ws';
import sirv from 'sirv';
import { WebSocketServer } from 'ws';
import { API_PATH } from '#shared/api/contract.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Engine } from '../engine.ts';
import { sha256 } from '../support/hash.ts';
import { packagePath } from '../support/package.ts';
import { errnoOf } from '../support/system-errors.ts';
import { asPerson, router } from './router.ts';

const HOST = '127.0.0.1';

const HEADERS = new Map([
  [
    'Content-Security-Policy',
    [
      "default-src 'none'",
      "script-src 'self' 'wasm-unsafe-eval'",
      "style-src 'self' 'unsafe-inline'",
      "img-src 'self' data: blob:",
      "font-src 'self' data: blob:",
      "worker-src 'self' blob:",
      "connect-src 'self'",
      "base-uri 'none'",
      "form-action 'none'",
      "frame-ancestors 'none'",
    ].join('; '),
  ],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['Referrer-Policy', 'no-referrer'],
  ['X-Content-Type-Options', 'nosniff'],
]);

export interface StudioServer {
  /** Holds the token: whoever has it can do all that the user can. */
  url: string;
  close(): Promise<void>;
}

/**
 * Serves the window's files and the API on loopback. The API takes the token. The files take it too, or a
 * cookie that the first request sets. Browsers send a cookie to every port of a host, so it opens nothing else.
 */
export async function serveStudio(engine: Engine, wantedPort = 0): Promise<StudioServer> {
  const server = createServer();
  await once(server.listen(wantedPort, HOST), 'listening').catch((error) => {
    const cause = errnoOf(error) === 'EADDRINUSE' ? 'is in use' : `cannot be used (${errnoOf(error)})`;
    throw new TaskwrightError(
      'bad-input',
      `Port ${wantedPort} ${cause}. Choose another, or leave the port out.`,
    );
  });
  const { port } = server.address() as AddressInfo;
  const token = randomBytes(32).toString('base64url');
  const cookie = `taskwright-${port}=${randomBytes(16).toString('base64url')}`;

  const addressOf = (request: IncomingMessage): URL | null => URL.parse(request.url ?? '', `http://${HOST}`);
  const hasToken = (request: IncomingMessage): boolean =>
    same(addressOf(request)?.searchParams.get('token'), token);
  const hasCookie = ({ headers }: IncomingMessage): boolean =>
    (headers.cookie ?? '').split('; ').some((given) => same(given, cookie));
  const isForeign = ({ headers: { host, origin } }: IncomingMessage): boolean =>
    ![`${HOST}:${port}`, `localhost:${port}`].includes(host ?? '') ||
    (origin ?? `http://${host}`) !== `http://${host}`;

  const files = sirv(packagePath('dist/renderer'), { etag: true });
  server.on('request', (request, response) => {
    response.setHeaders(HEADERS);
    if (isForeign(request))
      return void response.writeHead(403).end("This address is not the studio's own.\n");
    if (hasToken(request)) response.setHeader('Set-Cookie', `${cookie}; HttpOnly; SameSite=Strict; Path=/`);
    else if (!hasCookie(request))
      return void response.writeHead(401).end('Open the address that Taskwright printed.\n');
    files(request, response);
  });

  const sockets = new WebSocketServer({ noServer: true });
  const api = new RPCHandler(router);
  server.on('upgrade', (request, socket, head) => {
    const known = addressOf(request)?.pathname === API_PATH;
    const refusal = isForeign(request) ? 403 : !hasToken(request) ? 401 : !known ? 404 : undefined;
    socket.on('error', () => socket.destroy());
    if (refusal)
      return void socket.end(`HTTP/1.1 ${refusal} ${STATUS_CODES[refusal]}\r\nConnection: close\r\n\r\n`);
    sockets.handleUpgrade(request, socket, head, (client) => {
      client.on('error', () => client.terminate());
      void api.upgrade(client, { context: asPerson(engine) });
    });
  });

  return {
    url: `http://${HOST}:${port}/?token=${token}`,
    async close() {
      for (const client of sockets.clients) client.terminate();
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}

/** Compares hashes, so that neither the time taken nor a length says anything. */
function same(given: string | null | undefined, secret: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(given ?? '')), Buffer.from(sha256(secret)));
}
