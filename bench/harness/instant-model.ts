import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface InstantModel extends Disposable {
  baseUrl: string;
}

/** A call, or else a final reply. */
export type Turn = { tool: string; arguments: object } | string;

/** A Chat Completions server on loopback that takes no time to think. `next` is given the results so far, and the task. */
export async function startInstantModel(
  next: (results: string[], prompt?: string) => Turn,
): Promise<InstantModel> {
  const server = createServer(async (request, response) => {
    // Its caller may be killed half way through a request.
    const body = await json(request).catch(() => ({ messages: [] }));
    const { messages } = body as { messages: { role: string; content: string }[] };
    const turn = next(
      messages.filter(({ role }) => role === 'tool').map(({ content }) => content),
      messages[1]?.content,
    );
    const choice =
      typeof turn === 'string'
        ? { delta: { content: turn }, finish_reason: 'stop' }
        : {
            delta: {
              tool_calls: [
                { index: 0, function: { name: turn.tool, arguments: JSON.stringify(turn.arguments) } },
              ],
            },
            finish_reason: 'tool_calls',
          };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    [Symbol.dispose]: () => void server.close(),
  };
}
