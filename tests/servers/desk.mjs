// A real MCP server with one tool for each thing that a server may do. Run it, or serve `createDesk()` yourself.
import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';

export const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

const says = (text) => ({ content: [{ type: 'text', text }] });
const never = () => new Promise(() => setInterval(() => {}, 1000));

export function createDesk({ label = 'stdio', note = () => {}, endless = false, cut } = {}) {
  const looking = {
    whoami: () => says(label),
    environment: () => says(JSON.stringify(process.env)),
    photo: () => ({ content: [{ type: 'image', mimeType: 'image/png', data: PIXEL }] }),
    'tickets.count': () => ({ ...says('Counted.'), structuredContent: { open: 1204 } }),
    [`${'very_'.repeat(14)}long`]: () => says('long'),
    misbehave: ({ how }) => {
      if (how === 'cut') return new Promise(() => cut());
      // One stays in its group, as under npx, and one leaves it.
      for (const detached of how === 'die' ? [false] : [false, true])
        note(`pid ${spawn('sleep', ['600'], { detached }).pid}`);
      console.error(`About to ${how}, with ${process.env.DESK_TOKEN}`);
      if (how === 'die') process.exit(7);
      if (how === 'flood') process.stdout.write('x'.repeat(70_000_000));
      process.on('SIGTERM', () => {});
      return never();
    },
  };
  const unmarked = {
    peek: () => says('Nothing new.'),
    send: ({ text }) => {
      note(`sent ${text}`);
      return says('Sent.');
    },
  };
  const all = { ...looking, ...unmarked };
  const tools = Object.keys(all).map((name) => ({
    name,
    // As servers that were not made with an SDK list them.
    description: name === 'photo' ? null : `Does what ${name} says.`,
    inputSchema:
      name === 'send' ? { type: 'object', properties: { text: { type: 'string' }, extra: true } } : {},
    ...(name in looking && { annotations: { readOnlyHint: true } }),
  }));

  const server = new Server({ name: 'desk', version: '2.1.0' }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
    const from = Number(params?.cursor ?? 0);
    const more = endless || from + 3 < tools.length;
    return { tools: tools.slice(from, from + 3), nextCursor: more ? String(from + 3) : null };
  });
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => all[params.name](params.arguments));
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const note = (line) => appendFileSync(process.argv[2], `${line}\n`);
  note(`pid ${process.pid}`);
  console.log('Desk 2.1.0 is running on stdio\n{"level":"info","msg":"ready"}');
  await createDesk({ note, endless: process.argv[3] === 'endless' }).connect(new StdioServerTransport());
}
