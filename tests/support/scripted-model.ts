import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { faultIn } from './chat-completions.ts';

export interface Answer {
  text?: string;
  /** Shaped like a solution's steps. Arguments that are a string are sent as they are. */
  calls?: { tool: string; arguments?: object | string; id?: string; more?: object }[];
  /** Further fields of the message, such as `reasoning_content`. */
  more?: object;
  /** In place of the usual count of 1,000 tokens in and 50 out. */
  usage?: object;
  /** Null ends the stream with no finish reason. */
  finish?: string | null;
  /** Runs when the text has been streamed, and before the rest is. It may wait for ever, or destroy the response. */
  midway?(response): unknown;
  /** Answers with this status, and `error` or `body`, instead. */
  status?: number;
  error?: object;
  body?: string;
  headers?: Record<string, string>;
}

/** A string is a reply with only text. A function is given the request's body. */
export type Turn = string | Answer | ((request) => string | Answer | Promise<string | Answer>);

export interface ScriptedModelOptions {
  /** The key that it demands. Without one it is like a local server, and takes any. */
  key?: string;
  /** Refuses a request of more characters than this, as too long for its context. */
  context?: number;
  /** What it leaves out or does not know, as some compatible servers do. */
  lacks?: ('ids' | 'indexes' | 'usage' | 'stream_options' | 'streaming')[];
}

const NAME = 'scripted';
const USAGE = { prompt_tokens: 1000, completion_tokens: 50, total_tokens: 1050 };

export const calls = (...steps: NonNullable<Answer['calls']>): Answer => ({ calls: steps });
export const call = (tool: string, args: object | string = {}): Answer => calls({ tool, arguments: args });
export const stalls = (text: string): Answer => ({ text, midway: () => new Promise(() => {}) });
export const drops = (text: string): Answer => ({ text, midway: (response) => response.destroy() });

/**
 * A Chat Completions server on loopback, which gives each request the next turn. It lasts as long as the
 * test, and fails it if a request was malformed or came after the last turn.
 *
 *     const model = await startScriptedModel([call('propose', { reason, instruction }), 'Have a look.']);
 *     await openStudio({ workspace, env: model.env });
 */
export async function startScriptedModel(turns: Turn[] = [], options: ScriptedModelOptions = {}) {
  const { key, context = Infinity, lacks = [] } = options;
  const waiting = [...turns];
  const requests = [];
  const faults = [];
  let callCount = 0;

  async function answer(request, body): Promise<Answer> {
    const refusal = (status, message, code = null) => ({ status, error: { message, code } });
    const given = request.headers.authorization?.replace('Bearer ', '');
    if (request.url !== '/v1/chat/completions') return { status: 404, body: '404 page not found' };
    if (key && given !== key) return refusal(401, `Incorrect API key provided: ${given}.`, 'invalid_api_key');
    if (body.model !== NAME)
      return refusal(404, `The model \`${body.model}\` does not exist.`, 'model_not_found');
    if (body.stream_options && lacks.includes('stream_options'))
      return refusal(400, 'Unrecognized request argument supplied: stream_options');
    if (JSON.stringify(body).length > context)
      return refusal(400, "This model's maximum context length is exceeded.", 'context_length_exceeded');
    const fault = faultIn(body) ?? (waiting.length === 0 ? 'The script has no turn left.' : undefined);
    if (fault) {
      faults.push(fault);
      return refusal(400, fault);
    }
    const turn = waiting.shift();
    const scripted = typeof turn === 'function' ? await turn(body) : turn;
    return typeof scripted === 'string' ? { text: scripted } : scripted;
  }

  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ ...body, headers: request.headers });
    const turn = await answer(request, body);
    if (turn.status) {
      response.writeHead(turn.status, { 'content-type': 'application/json', ...turn.headers });
      return response.end(
        turn.body ?? JSON.stringify({ error: turn.error ?? { message: 'Scripted failure' } }),
      );
    }
    const toolCalls = (turn.calls ?? []).map(({ tool, arguments: args = {}, id, more }) => ({
      id: lacks.includes('ids') ? undefined : (id ?? `call_${++callCount}`),
      type: 'function',
      function: { name: tool, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
      ...more,
    }));
    const reply = { finish: toolCalls.length > 0 ? 'tool_calls' : 'stop', ...turn, toolCalls };
    if (body.stream && !lacks.includes('streaming')) await stream(response, body, reply, lacks);
    else whole(response, reply);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(async () => {
    await close();
    expect(faults, 'requests that the scripted model refused').toEqual([]);
  });

  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  return {
    /** Each request's body, with its `headers`. */
    requests,
    /** For `settings.save`. */
    settings: { baseUrl, model: NAME },
    /** For a process. */
    env: { OPENAI_BASE_URL: baseUrl, OPENAI_MODEL: NAME, ...(key && { OPENAI_API_KEY: key }) },
    script: (...more: Turn[]) => void waiting.push(...more),
    close,
  };
}

const envelope = (object) => ({ id: 'chatcmpl-scripted', object, created: 1_700_000_000, model: NAME });
const pieces = (text = '') => text.match(/.{1,16}/gsu) ?? [];

function whole(response, { text = null, toolCalls, finish, more, usage = USAGE }) {
  const message = {
    role: 'assistant',
    content: text,
    ...more,
    ...(toolCalls[0] && { tool_calls: toolCalls }),
  };
  const choices = [{ index: 0, message, finish_reason: finish }];
  response.writeHead(200, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ ...envelope('chat.completion'), choices, usage }));
}

async function stream(response, body, { text, toolCalls, finish, midway, more, usage = USAGE }, lacks) {
  const send = (data) => new Promise((resolve) => response.write(`data: ${data}\n\n`, resolve));
  const chunk = (fields) => send(JSON.stringify({ ...envelope('chat.completion.chunk'), ...fields }));
  const delta = (change, reason = null) =>
    chunk({ choices: [{ index: 0, delta: change, finish_reason: reason }] });

  response.writeHead(200, { 'content-type': 'text/event-stream' });
  await delta({ role: 'assistant', content: '', ...more });
  for (const content of pieces(text)) await delta({ content });
  await midway?.(response);
  if (response.destroyed) return;
  for (const [position, toolCall] of toolCalls.entries()) {
    const index = lacks.includes('indexes') ? undefined : position;
    await delta({
      tool_calls: [{ ...toolCall, index, function: { name: toolCall.function.name, arguments: '' } }],
    });
    for (const piece of pieces(toolCall.function.arguments))
      await delta({ tool_calls: [{ index, function: { arguments: piece } }] });
  }
  if (finish) await delta({}, finish);
  if (body.stream_options?.include_usage && !lacks.includes('usage')) await chunk({ choices: [], usage });
  await send('[DONE]');
  response.end();
}
