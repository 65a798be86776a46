import { readTemplate } from '../support/package.ts';
import { userSays } from './messages.ts';
import type { Endpoint } from './model/endpoint.ts';
import { Model } from './model/model.ts';

const TOOL = { name: 'ping', description: 'Confirms the connection.', inputSchema: {} };

/** Whether the model answers with a tool call. Someone is waiting, so a failure is not waited out. */
export async function callsTools(endpoint: Endpoint, signal: AbortSignal): Promise<boolean> {
  const request = {
    system: readTemplate('prompts/check.md'),
    messages: [userSays(TOOL.name)],
    tools: [TOOL],
  };
  const { reply } = await new Model(endpoint, { tries: 1 }).complete(request, { signal, report: () => {} });
  return reply.calls.length > 0;
}
