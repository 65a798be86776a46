import { setTimeout } from 'node:timers/promises';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import {
  StreamableHTTPClientTransport,
  StreamableHTTPError,
} from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { FetchLike } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { ServerAddress } from '../../environments/server-spec.ts';
import { retryAfterMs } from '../../support/retry-after.ts';
import { decoded } from '../../support/url.ts';
import type { Link, Watcher } from './link.ts';

const FAREWELL_MS = 1000;
/** What a server that has only the older SSE transport says to the first request. */
const OLDER_STATUSES = [400, 404, 405];
const LIMITED = { tries: 4, usualWaitMs: 1000, longestWaitMs: 30_000 };
const CUT = 'It cut the connection.';

/** A server on streamable HTTP. The SDK follows no redirect to another origin, so its headers go nowhere else. */
export function remoteLink(
  { url, headers }: Extract<ServerAddress, { url: string }>,
  watcher: Watcher,
): Link {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address || !/^https?:$/.test(address.protocol)) throw new Error('Its URL is no HTTP address.');
  const sent = new Headers(headers);
  if (address.username || address.password) {
    const login = Buffer.from([address.username, address.password].map(decoded).join(':'));
    sent.set('authorization', `Basic ${login.toString('base64')}`);
    [address.username, address.password] = ['', ''];
  }

  const requestInit = { headers: sent };
  const transport = new StreamableHTTPClientTransport(address, {
    requestInit,
    fetch: watchedFetch(watcher, 'POST'),
  });
  return {
    transport,
    complaints: '',
    async end(broken) {
      if (broken) return;
      const limit = setTimeout(FAREWELL_MS, undefined, { ref: false });
      await Promise.race([transport.terminateSession().catch(() => {}), limit]);
    },
    older(refusal) {
      if (!(refusal instanceof StreamableHTTPError && OLDER_STATUSES.includes(refusal.code ?? 0))) return;
      const sse = new SSEClientTransport(address, { requestInit, fetch: watchedFetch(watcher, 'GET') });
      return { transport: sse, complaints: '', end: async () => {} };
    },
  };
}

/** Answers come in the replies to `method`. The SDK would wait for a lost one until the time is up. */
function watchedFetch(watcher: Watcher, method: 'GET' | 'POST'): FetchLike {
  return async (target, init) => {
    const response = await fetchWithinLimit(target, init);
    if (!response.body || [204, 205, 304].includes(response.status)) return response;
    const hasAnswers = response.ok && (init?.method ?? 'GET') === method;
    const isSession = method === 'GET' && /event-stream/.test(response.headers.get('content-type') ?? '');
    const reader = response.body.getReader();
    const body = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const { done, value } = await reader.read().catch((error: unknown) => {
          if (hasAnswers && (isSession || method === 'POST')) watcher.broke(CUT);
          throw error;
        });
        if (done && hasAnswers && isSession) watcher.broke(CUT);
        if (done) return controller.close();
        watcher.received(value.length);
        controller.enqueue(value);
      },
      cancel: (reason) => reader.cancel(reason),
    });
    return new Response(body, response);
  };
}

/** A request that met a rate limit was not carried out, so even a write may be sent again. */
async function fetchWithinLimit(target: string | URL, init?: RequestInit): Promise<Response> {
  for (let tried = 1; ; tried++) {
    const response = await fetch(target, init);
    const waitMs = retryAfterMs(response.headers) ?? LIMITED.usualWaitMs * tried;
    if (response.status !== 429 || tried === LIMITED.tries || waitMs > LIMITED.longestWaitMs) return response;
    await response.body?.cancel();
    await setTimeout(waitMs, undefined, { signal: init?.signal ?? undefined });
  }
}
