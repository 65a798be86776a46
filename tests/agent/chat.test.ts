import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { API_PATH } from '#shared/api/contract.ts';
import { spawnCli } from '../support/cli.ts';
import { describeFolder } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';
import { call, calls, stalls } from '../support/scripted-model.ts';
import { chatWhen, KEY, resultsOf, sentAs, startAgent } from './support.ts';

const task = 'job';

async function reopen({ engine, root }) {
  await engine.close();
  await engine.open(root);
}

test('with no model set, nothing is contacted or kept', async () => {
  const { api, send, model } = await startAgent([], { settings: { model: '' } });
  await expect(send('Hello')).rejects.toThrow(/No model is set.*Settings/);
  await expect(api.agent.check()).rejects.toThrow(/No model is set/);
  expect(model.requests).toEqual([]);
  expect((await chatWhen(api)).messages).toEqual([]);
});

test('the connection test tells a model that calls tools from one that does not, and waits for nothing', async () => {
  const { api } = await startAgent([call('ping'), 'ping', { status: 503 }]);
  expect(await api.agent.check()).toMatchObject({ model: 'scripted', callsTools: true });
  expect(await api.agent.check()).toMatchObject({ callsTools: false });
  await expect(api.agent.check()).rejects.toThrow(/503/);
});

test('a chat survives a restart with its tokens, until it is cleared', async () => {
  const agent = await startAgent(['First answer.', 'Second answer.', 'Fresh.']);
  const { api, ask, model } = agent;
  const chat = await ask('First question.');
  await reopen(agent);
  expect(await chatWhen(api)).toEqual(chat);
  expect((await ask('Second question.')).usage).toMatchObject({ input: 2000, output: 100 });
  expect(sentAs('assistant', model.requests[1])).toEqual(['First answer.']);

  await api.agent.clear({ task });
  await reopen(agent);
  expect((await ask('Anew.')).usage.input).toBe(1000);
  expect(sentAs('user', model.requests[2])).toEqual(['Anew.']);
});

test('a late watcher gets the reply so far, and Stop keeps it', async () => {
  const { api, send, resume, model } = await startAgent([stalls('Half a thought'), 'The rest.']);
  await send('Think.');
  await chatWhen(api, ({ activity }) => activity.text === 'Half a thought');
  expect((await chatWhen(api, () => true)).activity.text).toBe('Half a thought');
  await expect(send('Me too.')).rejects.toMatchObject({ code: 'conflict' });

  await api.agent.stop({ task });
  expect(await chatWhen(api)).toMatchObject({
    messages: [{ text: 'Think.' }, { text: 'Half a thought' }],
    halt: { kind: 'paused', message: 'Stopped.' },
  });
  expect((await resume()).halt).toBeUndefined();
  expect(sentAs('user', model.requests[1])).toEqual(['Think.', 'Continue.']);
});

test('a wait is shown, and ends when the workspace closes', async () => {
  const agent = await startAgent([{ status: 429, headers: { 'retry-after': '250' } }]);
  await agent.send('Hello');
  const { activity } = await chatWhen(agent.api, (chat) => chat.activity.wait);
  expect(activity.wait.reason).toMatch(/429/);
  await reopen(agent);
  expect((await chatWhen(agent.api)).halt.message).toBe('Stopped.');
});

test('after a wrong key, Retry goes on with the right one, and neither key is kept or shown', async () => {
  const wrong = 'sk-wrong-0123456789abcdef';
  const { api, ask, resume, root, model } = await startAgent(
    [call('read_text_file', { path: '{{root}}/.env' }), 'Done.'],
    { server: { key: KEY }, files: { '.env': `KEY=${KEY}\n` } },
  );
  await api.settings.setKey({ key: wrong });
  const refused = await ask(`Is ${wrong} right?`);
  expect(refused.halt).toEqual({
    kind: 'misconfigured',
    message: expect.stringMatching(/refused the API key/),
  });

  await api.settings.setKey({ key: KEY });
  const chat = await resume();
  expect(chat.messages.at(-1).text).toBe('Done.');
  expect(resultsOf(chat)[0].text).toBe('KEY=[API key]\n');
  const everywhere = [
    refused,
    chat,
    describeFolder(join(root, '.taskwright/agent')),
    model.requests.at(-1).messages,
  ];
  expect(JSON.stringify(everywhere)).not.toContain('0123456789abcdef');
});

test('a message after a failure makes a history that alternates', async () => {
  const { ask, model } = await startAgent([{ status: 400 }, 'Both.']);
  await ask('One.');
  expect((await ask('Two.')).halt).toBeUndefined();
  expect(sentAs('user', model.requests[1])).toEqual(['One.\n\nTwo.']);
});

test('an agent that goes round in circles or spends its budget is paused, and can go on', async () => {
  const { api, model, ask, resume } = await startAgent([...Array(9).fill(call('show_diff')), 'Done.']);
  const limit = (budget) => api.settings.save({ ...model.settings, budget });
  expect((await ask()).halt).toEqual({
    kind: 'paused',
    message: expect.stringMatching(/same calls 5 times/),
  });
  await limit({ turns: 2 });
  expect((await resume()).halt.message).toMatch(/budget of 2 turns/);
  await limit({ turns: 9, dollars: 1 });
  expect((await resume()).halt).toEqual({
    kind: 'misconfigured',
    message: expect.stringMatching(/"scripted" has no price/),
  });
  await limit({ turns: 9, tokens: 2000 });
  expect((await resume()).halt.message).toMatch(/budget of 2,000 tokens/);
  expect((await resume()).messages.at(-1).text).toBe('Done.');
});

test('a damaged chat is set aside', async () => {
  const { ask, root } = await startAgent(['One.', 'Two.']);
  const file = join(root, '.taskwright/agent/job/chat.json');
  await ask();
  writeFileSync(file, '{"messages": [');
  expect((await ask()).messages).toHaveLength(2);
  expect(readFileSync(`${file}.broken`, 'utf8')).toBe('{"messages": [');
});

describe.skipIf(lacks('python', 'bwrap'))('in the middle of a call', () => {
  const sleeps = { tool: 'run_script', arguments: { source: 'import time\ntime.sleep(100)' } };
  const turns = [calls({ tool: 'show_diff' }, sleeps, { tool: 'reset_sandbox' }), 'Back again.'];
  const firstResult = (chat) => resultsOf(chat)[0];
  const interrupted = [
    'No changes.',
    expect.stringMatching(/^Interrupted/),
    expect.stringMatching(/^Interrupted/),
  ];

  test('Stop runs no further call, and leaves a valid history', async () => {
    const { api, send, ask, model } = await startAgent(turns);
    await send('Work.');
    await chatWhen(api, firstResult);
    await api.agent.stop({ task });
    expect((await ask('And now?')).halt).toBeUndefined();
    expect(sentAs('tool', model.requests[1])).toEqual(interrupted);
  });

  test('a second engine keeps out, and takes over with a valid history once the first is killed', async () => {
    const agent = await startAgent(turns);
    const { api, root, send, ask, model } = agent;
    const studio = spawnCli(['studio', '--browser', '--no-open', '--json', '--workspace', root]);
    onTestFinished(() => void studio.kill());
    const [line] = await once(createInterface(studio.stdout), 'line');
    const { host, origin, search } = new URL(JSON.parse(line).url);
    const websocket = new WebSocket(`ws://${host}${API_PATH}${search}`, { origin });
    const remote = createORPCClient(new RPCLink({ websocket }));
    await remote.agent.send({ task, stage: 'solve', message: 'Work.' });
    await expect.poll(async () => firstResult(await chatWhen(api))).toBeDefined();
    await expect(send('Me too.')).rejects.toThrow(/another Taskwright/);

    studio.kill('SIGKILL');
    await once(studio, 'exit');
    await reopen(agent);
    expect((await chatWhen(api)).halt.message).toMatch(/quit while the agent was working/);
    expect((await ask('And now?')).messages.at(-1).text).toBe('Back again.');
    expect(sentAs('tool', model.requests[1])).toEqual(interrupted);
  });
});
