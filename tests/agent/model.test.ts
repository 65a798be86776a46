import { describe, expect, test } from 'vitest';
import { userSays } from '#engine/agents/messages.ts';
import { Chunks } from '#engine/agents/model/chunks.ts';
import { endpointOf } from '#engine/agents/model/endpoint.ts';
import { ContextOverflow } from '#engine/agents/model/failures.ts';
import { Model } from '#engine/agents/model/model.ts';
import { advance, EMPTY_CHAT } from '#shared/chat.ts';
import { Settings } from '#shared/settings.ts';
import { faultIn } from '../support/chat-completions.ts';
import { calls, drops, stalls, startScriptedModel } from '../support/scripted-model.ts';
import { KEY } from './support.ts';

async function connect(turns, { server, key, patience, settings = () => ({}) } = {}) {
  const scripted = await startScriptedModel(turns, server);
  const endpoint = endpointOf(Settings.parse({ ...scripted.settings, ...settings(scripted.settings) }), key);
  const model = new Model(endpoint, { firstWaitMs: 1, ...patience });
  const stop = new AbortController();
  const events = [];
  const complete = ({ messages = [userSays('Hello')], tools = [], onEvent } = {}) =>
    model.complete(
      { system: 'Be brief.', messages, tools },
      { signal: stop.signal, report: (event) => events.push(event) && onEvent?.(event) },
    );
  const waits = () => events.flatMap(({ wait }) => wait ?? []);
  return {
    scripted,
    complete,
    events,
    waits,
    stop,
    shown: () => events.reduce(advance, EMPTY_CHAT).activity.text,
  };
}

describe('a reply', () => {
  test('streams in pieces, with its tokens, from a server that needs no key', async () => {
    const text = 'A reply that takes several pieces, with an emoji 🙂 in it.';
    const { complete, events, shown, scripted } = await connect([text]);
    expect(await complete()).toMatchObject({
      reply: { text },
      usage: { input: 1000, output: 50, estimated: false },
    });
    expect(events.filter(({ type }) => type === 'text').length).toBeGreaterThan(2);
    expect(shown()).toBe(text);
    expect(scripted.requests[0].headers.authorization).toBeUndefined();
  });

  test.each([[[]], [['ids']], [['indexes']], [['ids', 'indexes']], [['streaming']]])(
    'holds parallel calls from a server that lacks %j',
    async (lacks) => {
      const made = [
        { tool: 'read', arguments: { path: 'a rather long path/a.txt' } },
        { tool: 'read', arguments: { path: 'b.txt' } },
        { tool: 'list', arguments: {} },
      ];
      const { complete } = await connect([calls(...made)], { server: { lacks } });
      const { reply } = await complete();
      expect(reply.calls.map((call) => ({ tool: call.tool, arguments: JSON.parse(call.arguments) }))).toEqual(
        made,
      );
      expect(new Set(reply.calls.map(({ id }) => id)).size).toBe(3);
    },
  );

  const piece = (index, id, name, args) => ({ index, id, function: { name, arguments: args } });
  test.each([
    [
      'are interleaved',
      [piece(0, 'a', 'f', '{"x"'), piece(1, 'b', 'g', '{"y":2}'), piece(0, null, null, ':1}')],
    ],
    ['all have index 0', [piece(0, 'a', 'f', '{"x":1}'), piece(0, 'b', 'g', '{"y":2}')]],
    [
      'repeat their names',
      [piece(0, null, 'f', '{"x"'), piece(0, null, 'f', ':1}'), piece(1, null, 'g', '{"y":2}')],
    ],
    ['have objects for arguments', [piece(0, 'a', 'f', { x: 1 }), piece(1, 'b', 'g', { y: 2 })]],
  ])('holds calls that %s', (_, pieces) => {
    const chunks = new Chunks();
    for (const call of pieces) chunks.add({ choices: [{ delta: { tool_calls: [call] } }] });
    expect(chunks.calls.map((call) => call.tool + call.arguments)).toEqual(['f{"x":1}', 'g{"y":2}']);
  });

  test('has its tokens estimated if the server gives none', async () => {
    const { complete } = await connect(['Hi'], { server: { lacks: ['usage'] } });
    const { usage } = await complete();
    expect(usage.estimated).toBe(true);
    expect(usage.input).toBeGreaterThan(0);
  });

  test('comes from a server that rejects stream_options, which is then left out', async () => {
    const { complete, scripted, waits } = await connect(['One', 'Two'], {
      server: { lacks: ['stream_options'] },
    });
    expect([(await complete()).reply.text, (await complete()).reply.text]).toEqual(['One', 'Two']);
    expect(scripted.requests.map((request) => 'stream_options' in request)).toEqual([true, false, false]);
    expect(waits()).toEqual([]);
  });

  test('has its reasoning and signatures sent back, but to no other model', async () => {
    const extra_content = { google: { thought_signature: 'signed' } };
    const first = { more: { reasoning_content: 'Hmm.' }, calls: [{ tool: 'list', more: { extra_content } }] };
    const { complete, scripted } = await connect([first, 'Same', 'Other']);
    const { reply } = await complete();
    await complete({ messages: [userSays('Hello'), reply] });
    await complete({ messages: [userSays('Hello'), { ...reply, model: 'another' }] });
    expect(scripted.requests[1].messages[2]).toMatchObject({
      reasoning_content: 'Hmm.',
      tool_calls: [{ extra_content }],
    });
    expect(JSON.stringify(scripted.requests[2])).not.toMatch(/Hmm|signed/);
  });

  test('is told in words what llama.cpp can make no grammar of', async () => {
    const { complete, scripted } = await connect(['Hello']);
    const properties = {
      pattern: { type: 'string', description: 'A glob.', pattern: '\\d+', maxLength: 5000, minLength: 1 },
      ids: { anyOf: [{ type: 'array', items: { type: 'string', pattern: 'a' } }, { type: 'array' }] },
    };
    await complete({ tools: [{ name: 'find', description: '', inputSchema: { properties } }] });
    expect(scripted.requests[0].tools[0].function.parameters.properties).toEqual({
      pattern: { type: 'string', description: 'A glob. (pattern: \\d+) (maxLength: 5000)', minLength: 1 },
      ids: {
        anyOf: [
          { type: 'array', items: { type: 'string', description: '(pattern: a)' } },
          { type: 'array', items: {} },
        ],
      },
    });
  });

  test('can call a tool whose name and schema only MCP allows', async () => {
    const { complete, scripted } = await connect(['Hi']);
    await complete({
      tools: [{ name: 'files.read', description: '', inputSchema: { $schema: 'draft-07' } }],
    });
    expect(scripted.requests[0].tools[0].function).toEqual({
      name: 'files_read',
      description: '',
      parameters: { type: 'object', properties: {} },
    });
  });
});

test("a tool's alternatives and tuples are put as OpenAI takes them", async () => {
  const { complete, scripted } = await connect(['Hi']);
  const at = { type: 'array', items: [{ type: 'number' }, { type: 'string' }] };
  const oneOf = [{ properties: { by: { const: 'id' } } }, { properties: { by: { const: 'place' }, at } }];
  await complete({ tools: [{ name: 'find', description: '', inputSchema: { oneOf } }] });
  expect(scripted.requests[0].tools[0].function.parameters).toEqual({
    type: 'object',
    description: `(oneOf: ${JSON.stringify(oneOf)})`,
    properties: {
      by: { anyOf: [{ const: 'id' }, { const: 'place' }] },
      at: { type: 'array', items: { anyOf: at.items } },
    },
  });
});

describe('a transient failure', () => {
  test.each([
    ['a 429 timed in ms', { status: 429, headers: { 'retry-after': '3600', 'retry-after-ms': '1' } }, /429/],
    ['a 409', { status: 409 }, /409/],
    ['a 429', { status: 429, headers: { 'retry-after': '0' } }, /429/],
    ['a 500', { status: 500 }, /500.*Scripted failure/],
    ["a proxy's 502", { status: 502, body: '<html>Bad gateway</html>' }, /\(502\)\.$/],
    ['a dropped stream', drops('The first half'), /broke off/],
    ['a stream with no finish reason', { text: 'The first half', finish: null }, /broke off/],
    [
      'a garbled stream',
      { text: 'The', midway: (response) => response.write('data: {"cho\n\n') },
      /broke off/,
    ],
    [
      'an error inside the stream',
      { text: 'The', midway: (response) => response.write('data: {"error":{"message":"Overloaded"}}\n\n') },
      /Overloaded/,
    ],
  ])('such as %s is waited out, and no text is repeated', async (_, failure, reason) => {
    const { complete, waits, shown } = await connect([failure, 'The whole reply']);
    expect((await complete()).reply.text).toBe('The whole reply');
    expect(shown()).toBe('The whole reply');
    expect(waits()).toEqual([{ reason: expect.stringMatching(reason), until: expect.any(Number) }]);
  });

  test.each([
    ['before it answers', () => new Promise(() => {})],
    ['in the middle', stalls('The first half')],
  ])('such as a server that stalls %s is waited out', async (_, stall) => {
    const { complete, waits, shown } = await connect([stall, ...Array(5).fill('Whole')], {
      patience: { stallMs: 700 },
    });
    await complete();
    expect(shown()).toBe('Whole');
    expect(waits()[0].reason).toMatch(/stopped answering/);
  });

  test.each([
    ['seconds', () => '200'],
    ['a date', () => new Date(Date.now() + 201_000).toUTCString()],
  ])('is waited for as long as Retry-After says in %s, until it is stopped', async (_, header) => {
    const before = Date.now();
    const { complete, waits, stop, scripted } = await connect([
      { status: 429, headers: { 'retry-after': header() } },
    ]);
    const onEvent = ({ type }) => type === 'wait' && setImmediate(() => stop.abort());
    await expect(complete({ onEvent })).rejects.toMatchObject({ name: 'AbortError' });
    expect(waits()[0].until).toBeGreaterThanOrEqual(before + 200_000);
    expect(scripted.requests).toHaveLength(1);
  });

  test('is given up on after six tries, or if the wait would be very long', async () => {
    const { complete } = await connect([
      ...Array(6).fill({ status: 503 }),
      { status: 429, headers: { 'retry-after': '3600' } },
    ]);
    await expect(complete()).rejects.toThrow(/6 tries failed.*503/);
    await expect(complete()).rejects.toThrow(/60 minutes/);
  });
});

describe('a lasting failure', () => {
  const refuses = (status, body) => ({ turns: [{ status, body: JSON.stringify(body) }] });
  test.each([
    ['a wrong key', { server: { key: 'right' }, key: KEY }, /refused the API key.*Settings/],
    ['no key', { server: { key: KEY } }, /needs an API key.*Settings/],
    ['an unknown model', { settings: () => ({ model: 'gpt-none' }) }, /no model "gpt-none". Check/],
    ['a wrong path', { settings: ({ baseUrl }) => ({ baseUrl: baseUrl.replace('/v1', '') }) }, /end in \/v1/],
    [
      'a web page',
      { turns: [{ status: 200, headers: { 'content-type': 'text/html' }, body: '<p>' }] },
      /end in \/v1/,
    ],
    ['an error with status 200', refuses(200, { error: 'Unexpected endpoint' }), /end in \/v1/],
    ['no credit', refuses(429, { error: { message: 'Quota', code: 'insufficient_quota' } }), /out of credit/],
    [
      "a request over the account's limit",
      refuses(429, { error: { message: 'Request too large for m on tokens per min (TPM): Limit 30000' } }),
      /smaller context size.*Limit 30000/,
    ],
    [
      'too many tools',
      refuses(400, { error: { message: "Invalid 'tools': array too long." } }),
      /this many tools/,
    ],
    [
      'a model without tools',
      refuses(400, { error: 'tiny does not support tools' }),
      /call tools.*does not support/,
    ],
    [
      'an echo of the key',
      { ...refuses(403, { message: `Not for ${KEY}` }), key: KEY },
      /Not for \[API key\]/,
    ],
    ['a content filter', { turns: [{ text: 'So', finish: 'content_filter' }] }, /content filter/],
  ])('such as %s fails at once, by name', async (_, { turns = [], ...options }, message) => {
    const { complete, scripted } = await connect(turns, options);
    const error = await complete().catch((thrown) => thrown);
    expect(error.message).toMatch(message);
    expect(error.message).not.toContain(KEY);
    expect(error.cause).toBeUndefined();
    expect(scripted.requests).toHaveLength(1);
  });

  test('such as a server that is not running fails at once, by name', async () => {
    const { complete, scripted, waits } = await connect([]);
    await scripted.close();
    await expect(complete()).rejects.toThrow(`${scripted.settings.baseUrl} cannot be reached (ECONNREFUSED)`);
    expect(waits()).toEqual([]);
  });

  test.each([
    [400, { error: { message: 'Too long', code: 'context_length_exceeded' } }],
    [400, { object: 'error', message: "This model's maximum context length is 4096 tokens." }],
    [500, { error: { message: 'the request exceeds the available context size' } }],
    [400, [{ error: { message: 'The input token count (9) exceeds the maximum' } }]],
    [400, { error: { message: 'request (24018 tokens) exceeds the available context size (8192 tokens)' } }],
    [413, {}],
  ])('such as %i %j is known as an overflow', async (status, body) => {
    const { complete } = await connect(refuses(status, body).turns);
    await expect(complete()).rejects.toBeInstanceOf(ContextOverflow);
  });
});

describe('settings', () => {
  const check = (settings, key) => endpointOf(Settings.parse({ model: 'm', ...settings }), key);

  test.each([
    [{ model: '' }, KEY, /No model is set/],
    [{}, undefined, /needs an API key/],
    [{ baseUrl: 'localhost:1234' }, KEY, /plain address/],
    [{ baseUrl: 'http://me:secret@localhost/v1' }, KEY, /^(?!.*secret).*no password/],
    [{}, `${KEY}\n${KEY}`, /line break/],
  ])('%j are refused before any request', (settings, key, message) => {
    expect(() => check(settings, key)).toThrow(message);
  });

  test('may hold the whole address of the operation', () => {
    expect(check({ baseUrl: 'http://localhost/v1/chat/completions/' }).baseUrl).toBe('http://localhost/v1');
  });
});

test('the scripted model refuses what OpenAI refuses', () => {
  const user = { role: 'user', content: 'Hi' };
  const calling = {
    role: 'assistant',
    tool_calls: [{ id: 'a', type: 'function', function: { name: 'f', arguments: '{}' } }],
  };
  const withTool = (name, parameters) => ({
    messages: [user],
    tools: [{ type: 'function', function: { name, parameters } }],
  });
  expect(faultIn({ messages: [user, calling, user] })).toMatch(/No tool message answers a/);
  expect(faultIn({ messages: [user, { role: 'tool', tool_call_id: 'a', content: '' }] })).toMatch(
    /answers no/,
  );
  expect(faultIn(withTool('a.b', {}))).toMatch(/bad tool name/);
  expect(faultIn(withTool('f', { type: 'object', properties: { list: { type: 'array' } } }))).toMatch(
    /missing items/,
  );
});
