import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { onTestFinished } from 'vitest';
import { identify, isRunning } from '#engine/support/processes.ts';
import { finish } from '#shared/job.ts';
import { folderWith } from '../support/folders.ts';
import { createDesk } from './desk.mjs';

export const TOKEN = 'hunter2-of-the-desk';

/** An entry for an mcpServers file, and what its processes have done. */
export function stdioDesk(...more) {
  const log = join(folderWith({ log: '' }), 'log');
  const noted = (what) =>
    readFileSync(log, 'utf8')
      .split('\n')
      .flatMap((line) => (line.startsWith(what) ? [line.slice(what.length + 1)] : []));
  const args = [join(import.meta.dirname, 'desk.mjs'), log, ...more];
  return {
    entry: { command: process.execPath, args, env: { DESK_TOKEN: TOKEN } },
    noted,
    running: () =>
      noted('pid').filter(
        (pid) => isRunning(identify(Number(pid))) && !identify(Number(pid)).endsWith('unknown'),
      ),
  };
}

/** The same server on loopback, which demands the token, and repeats a wrong one. */
export async function httpDesk() {
  const [sessions, notes] = [new Map(), []];
  let requests = 0;
  const server = createServer(async (request, response) => {
    requests++;
    const { authorization, 'mcp-session-id': session } = request.headers;
    if (authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end(`Who is ${authorization}?`);
    let transport = sessions.get(session);
    if (!transport) {
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (id) => sessions.set(id, transport),
      });
      const cut = () => setTimeout(() => server.closeAllConnections(), 20);
      await createDesk({ label: 'http', note: (line) => notes.push(line), cut }).connect(transport);
    }
    await transport.handleRequest(request, response);
  });
  return { entry: await entryFor(server, '/mcp'), notes, requests: () => requests };
}

/** On the older transport. It refuses its first two messages with a rate limit. */
export async function sseDesk() {
  const sessions = new Map();
  let limited = 0;
  const server = createServer(async (request, response) => {
    const [path, session] = request.url.split('?sessionId=');
    if (request.method === 'POST') {
      if (!session) return response.writeHead(404).end('No POST here');
      if (limited < 2 && ++limited) return response.writeHead(429, { 'retry-after': '0' }).end();
      return sessions.get(session).handlePostMessage(request, response);
    }
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end();
    if (path === '/silent')
      return response.writeHead(200, { 'content-type': 'text/event-stream' }).write('\n');
    if (path !== '/sse') return response.writeHead(404).end();
    const transport = new SSEServerTransport('/messages', response);
    sessions.set(transport.sessionId, transport);
    await createDesk({ label: 'sse', cut: () => response.end() }).connect(transport);
  });
  return { entry: { type: 'sse', ...(await entryFor(server, '/sse')) }, limited: () => limited };
}

async function entryFor(server, path) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://127.0.0.1:${server.address().port}${path}`;
  return { url, headers: { Authorization: `Bearer ${TOKEN}` } };
}

export const serversFile = (mcpServers) =>
  join(folderWith({ 'mcp.json': JSON.stringify({ mcpServers }) }), 'mcp.json');

export const captureServers = (api, mcpServers, name = 'desk') =>
  finish(api.state.capture({ name, env: 'mcp', from: serversFile(mcpServers) }));
