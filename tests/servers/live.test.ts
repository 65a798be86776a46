import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { apiFor } from '#engine/api/router.ts';
import { remoteLink } from '#engine/sandboxes/links/remote.ts';
import { finish } from '#shared/job.ts';
import { notesApp } from '../support/apps.ts';
import { cliFor } from '../support/cli.ts';
import { startEngine } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { call, calls, startScriptedModel } from '../support/scripted-model.ts';
import { PIXEL } from './desk.mjs';
import { captureServers, httpDesk, sseDesk, stdioDesk, TOKEN } from './desks.ts';

const AGENT = { kind: 'agent', name: 'The agent' };
const step = (tool, args = {}) => ({ tool, arguments: args });
const named = (name) => `\${${name}}`;

function setEnv(name, value) {
  const before = process.env[name];
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.stubEnv(name, before));
}

async function consoleOf(api, name = 'desk') {
  const { id: sandbox } = await api.sandbox.open({ state: { name } });
  return async (tool, args) => (await api.sandbox.call({ sandbox, ...step(tool, args) })).result;
}

const everythingIn = (root) =>
  readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
    .join('\n');

const newTask = (api, steps) =>
  api.task.create({
    id: 'job',
    state: { name: 'desk' },
    files: [
      { name: 'description.md', text: 'Say hello.' },
      { name: 'verify.py', text: 'print("PASS anything")\n' },
    ],
    solution: { steps },
  });

test('two servers, on stdio and HTTP, work as one set of tools, and their secret stays out of everything', async () => {
  setEnv('UNRELATED', 'private');
  const [local, remote] = [stdioDesk(), await httpDesk()];
  const { api, root, engine } = await startEngine();
  const { notes } = await captureServers(api, { 'My desk': local.entry, cloud: remote.entry });
  expect(notes.join()).toContain(`replaced by ${named('DESK_TOKEN')}`);
  const { servers } = await api.servers.show({ at: { state: { name: 'desk' } } });
  expect(servers).toMatchObject([
    {
      name: 'My-desk',
      version: '2.1.0',
      confirmed: true,
      secrets: [{ name: 'DESK_TOKEN', source: 'memory' }],
    },
    { name: 'cloud', config: { headers: { Authorization: `Bearer ${named('DESK_TOKEN')}` } } },
  ]);

  const { id: sandbox } = await api.sandbox.open({ state: { name: 'desk' } });
  const names = (await api.sandbox.tools({ sandbox })).map(({ name }) => name);
  expect(new Set(names.filter((name) => /^(?=.*__)[\w-]{1,64}$/.test(name))).size).toBe(16);
  const run = await consoleOf(api);
  expect((await run('My-desk__whoami')).text).toBe('stdio');
  expect((await run('cloud__whoami')).text).toBe('http');
  expect((await run('whoami')).text).toContain('There is no tool "whoami"');
  expect((await run(names.findLast((name) => name.includes('very')))).text).toBe('long');
  expect(JSON.parse((await run('cloud__tickets_count')).text)).toEqual({ text: 'Counted.', open: 1204 });
  expect((await run('cloud__photo')).media).toEqual([{ mediaType: 'image/png', base64: PIXEL }]);
  const given = JSON.parse((await run('My-desk__environment')).text);
  expect(given.DESK_TOKEN).toBe(named('DESK_TOKEN'));
  expect(given).not.toHaveProperty('UNRELATED');

  await expect(run('cloud__misbehave', { how: 'cut' })).rejects.toThrow(/cloud stopped during misbehave/);
  await api.servers.setSecret({ name: 'DESK_TOKEN', value: 'a-wrong-one' });
  await expect(run('cloud__whoami')).rejects.toThrow(/HTTP 401.*Who is Bearer \$\{DESK_TOKEN\}\?/);
  await api.servers.setSecret({ name: 'DESK_TOKEN', value: null });
  await expect(run('cloud__whoami')).rejects.toMatchObject({ code: 'missing' });
  await engine.close();
  expect(everythingIn(root)).not.toContain(TOKEN);
  expect(local.running()).toEqual([]);
});

test('a server on the older SSE transport works, through a rate limit, and one that is silent is given up on', async () => {
  const desk = await sseDesk();
  const { api } = await startEngine();
  await captureServers(api, { desk: desk.entry });
  const run = await consoleOf(api);
  expect((await run('whoami')).text).toBe('sse');
  expect(desk.limited()).toBe(2);
  await expect(run('misbehave', { how: 'cut' })).rejects.toThrow('It cut the connection.');
  expect((await run('whoami')).text).toBe('sse');

  const at = (path, more) =>
    captureServers(api, { bad: { ...desk.entry, url: new URL(path, desk.entry.url).href, ...more } }, 'bad');
  await expect(at('/elsewhere')).rejects.toThrow(/HTTP 404.*No POST here/);
  await expect(at('/sse', { headers: {} })).rejects.toThrow('HTTP 401');
  setEnv('TASKWRIGHT_SERVER_TIMEOUT', '0.3');
  await expect(at('/silent')).rejects.toThrow('It did not answer within');
});

test('a server that breaks gives an error with its last words, and leaves no process', async () => {
  const [desk, endless] = [stdioDesk(), stdioDesk('endless')];
  const { api } = await startEngine();
  await captureServers(api, { desk: desk.entry });
  const run = await consoleOf(api);
  for (const [how, cause] of [
    ['die', 'It ended with status 7.'],
    ['flood', 'It sent more than'],
    ['hang', 'It did not answer within'],
  ]) {
    expect((await run('whoami')).text).toBe('stdio');
    if (how === 'hang') setEnv('TASKWRIGHT_SERVER_TIMEOUT', '1');
    const { code, message } = await run('misbehave', { how }).catch((error) => error);
    expect(code).toBe('broken');
    expect(message).toContain(`The MCP server desk stopped during misbehave. ${cause}`);
    expect(message).toContain(`"ready"}\nAbout to ${how}, with ${named('DESK_TOKEN')}`);
    await expect.poll(desk.running).toEqual([]);
  }

  const shell = (script) => ({ command: 'sh', args: ['-c', script] });
  const start = (bad) => expect(captureServers(api, { bad }, 'bad')).rejects;
  await start(shell('echo Waiting >&2; sleep 600')).toThrow(/did not start. It did not answer.*Waiting/s);
  setEnv('TASKWRIGHT_SERVER_TIMEOUT', '60');
  await start(shell('echo No config; exit 2')).toThrow(/ended with status 2.*No config/s);
  await start({ command: 'no-such-server' }).toThrow('There is no program no-such-server.');
  await start(endless.entry).toThrow('Its list of tools does not end');
  expect(endless.running()).toEqual([]);
  expect((await api.state.list()).states).toHaveLength(1);
});

test("a login in a server's URL is sent as a header, though it has a bare %", async () => {
  const url = (await httpDesk()).entry.url.replace('//', '//ada%40desk:100%@');
  const { transport } = remoteLink({ url }, { received() {}, broke() {} });
  await expect(transport.send({ jsonrpc: '2.0', id: 1, method: 'ping' })).rejects.toThrow(
    `Who is Basic ${btoa('ada@desk:100%')}?`,
  );
});

test("someone else's server, and a mark on it, wait for a person's word", async () => {
  const remote = await httpDesk();
  const author = await startEngine();
  await captureServers(author.api, { desk: { ...remote.entry, readOnly: ['send'] } });
  await newTask(author.api, [step('whoami')]);
  await author.engine.close();

  setEnv('TASKWRIGHT_CONFIG_DIR', folderWith());
  setEnv('DESK_AUTHORIZATION', TOKEN);
  const before = remote.requests();
  const { status, json } = await cliFor(author.root)('validate', 'job');
  expect([status, json.error.code]).toEqual([3, 'untrusted']);
  expect(json.error.message).toMatch(/127\.0\.0\.1.*sent your DESK_AUTHORIZATION.*unasked: send.*--trust/s);

  const { api, engine } = await startEngine({ root: author.root, interactive: true });
  await finish(api.state.scan({ state: { name: 'desk' }, texts: [] }));
  await finish(
    api.servers.markReadOnly({ state: { name: 'desk' }, server: 'desk', tools: ['send', 'peek'] }),
  );
  const copy = folderWith();
  await finish(api.state.restore({ state: { name: 'desk' }, to: copy }));
  await finish(api.state.capture({ name: 'copy', env: 'mcp', from: copy }));
  const run = await consoleOf(apiFor(engine, AGENT));
  const answer = async (allowed) => {
    await expect.poll(() => api.consent.pending()).toHaveLength(1);
    const [{ id, consent }] = await api.consent.pending();
    await expect(apiFor(engine, AGENT).consent.answer({ id, allowed: true })).rejects.toThrow(
      'Only a person',
    );
    await api.consent.answer({ id, allowed });
    return consent;
  };
  const [refusal, consent] = await Promise.all([run('whoami').catch((error) => error), answer(false)]);
  expect(refusal.code).toBe('untrusted');
  expect(consent).toMatchObject({
    kind: 'server',
    secrets: ['DESK_AUTHORIZATION'],
    readOnly: ['peek', 'send'],
  });
  expect(remote.requests()).toBe(before);
  await Promise.all([run('whoami'), answer(true)]);
  expect((await run('peek')).text).toBe('Nothing new.');

  // Without the mark, each write asks, and a question that is open does not keep the workspace from closing.
  await finish(api.servers.markReadOnly({ state: { name: 'desk' }, server: 'desk', tools: [] }));
  const unmarked = await consoleOf(apiFor(engine, AGENT));
  const [denied, write] = await Promise.all([unmarked('send', { text: 'one' }), answer(false)]);
  expect(write).toMatchObject({ kind: 'write', tool: 'send', arguments: { text: 'one' }, by: AGENT.name });
  expect(denied).toMatchObject({ failed: true, text: expect.stringContaining('did not allow') });
  await Promise.all([unmarked('send', { text: 'two' }), answer(true)]);
  const left = unmarked('send', { text: 'three' }).catch((error) => error);
  await expect.poll(() => api.consent.pending()).toHaveLength(1);
  await engine.close();
  expect((await left).code).toBe('cancelled');
  expect(remote.notes).toEqual(['sent two']);
});

test("with no confinement, someone else's handlers are shown before they run, and one's own are not", async () => {
  setEnv('TASKWRIGHT_CONFINEMENT', 'none');
  const asked = [];
  const ask = async (consent) => asked.push(consent) > 1;
  const author = await startEngine({ ask });
  await finish(author.api.state.capture({ name: 'desk', env: 'mcp', from: notesApp() }));
  expect((await (await consoleOf(author.api))('list_notes')).failed).toBe(false);

  setEnv('TASKWRIGHT_CONFIG_DIR', folderWith());
  const run = await consoleOf((await startEngine({ root: author.root, ask })).api);
  await expect(run('list_notes')).rejects.toMatchObject({ code: 'untrusted' });
  expect((await run('list_notes')).text).toContain('Order paper');
  expect(asked.map(({ files }) => files['notes/add_note.py'].slice(0, 10))).toEqual([
    'def handle',
    'def handle',
  ]);
});

test('gates never write to a live server, and solvers only in a batch that allows it', async () => {
  const remote = await httpDesk();
  const { api } = await startEngine({ ask: async () => true });
  await captureServers(api, { desk: remote.entry });
  await newTask(api, [step('send', { text: 'solution' })]);
  const {
    tasks: [report],
  } = await finish(api.validation.run({ tasks: ['job'] }));
  expect(report.valid).toBe(false);
  expect(report.gates[0].faults).toMatchObject([
    { kind: 'failure', cause: 'live-write', place: 'solution.yaml' },
  ]);

  const model = await startScriptedModel([
    ...[calls(step('send', { text: 'refused' }), step('photo')), 'Hello.'],
    ...[call('send', { text: 'allowed' }), call('photo'), 'Hello.'],
  ]);
  const { saved } = await api.settings.get();
  const batch = { tasks: ['job'], models: ['scripted'], k: 1 };
  await api.settings.save({ ...saved, ...model.settings });
  const {
    tasks: [{ trials }],
  } = await finish(api.trial.run(batch));
  expect(trials).toMatchObject([{ ending: 'answered', servers: [{ name: 'desk', live: true }] }]);
  expect(model.requests[1].messages.slice(-2).map(({ content }) => content)).toEqual([
    expect.stringContaining('send was not run'),
    expect.stringContaining('image/png'),
  ]);
  await api.settings.save({ ...saved, ...model.settings, solversSeeImages: true });
  await finish(api.trial.run({ ...batch, allowWrites: true }));
  expect(model.requests.at(-1).messages.at(-1).content[0].image_url.url).toBe(
    `data:image/png;base64,${PIXEL}`,
  );
  expect(remote.notes).toEqual(['sent allowed']);
  await api.settings.save(saved);
});
