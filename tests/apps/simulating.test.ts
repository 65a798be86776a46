import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { apiFor } from '#engine/api/router.ts';
import { appOf } from '#engine/environments/mcp/app.ts';
import { Counterparts } from '#engine/environments/mcp/fidelity/counterparts.ts';
import { readWorkFolder, writeWorkFolder } from '#engine/environments/mcp/simulated/work-folder.ts';
import { CORRUPTIONS } from '#engine/environments/mcp/traverse/corruptions.ts';
import { checkFor } from '#engine/validation/arguments.ts';
import { finish } from '#shared/job.ts';
import { Corruption } from '#shared/servers.ts';
import { Settings } from '#shared/settings.ts';
import { connectInProcess } from '../mcp/support.ts';
import { pinned } from '../release/shapes.ts';
import { bundleOf, importInto } from '../support/bundles.ts';
import { cliFor } from '../support/cli.ts';
import { cliHere } from '../support/cli-here.ts';
import { startEngine } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';
import { call, startScriptedModel } from '../support/scripted-model.ts';
import { TODO_HANDLERS, TODO_TYPES, todoCalls, todoServer } from '../support/todos.ts';

const state = { name: 'todos' };
const add = (title) => ({ tool: 'add_todo', arguments: { title } });
const RIGHT = { handlers: TODO_HANDLERS, types: TODO_TYPES };

async function start(env = {}) {
  const started = await startEngine();
  const { api, engine } = started;
  const { source, file } = todoServer(env);
  await finish(api.state.capture({ ...state, env: 'mcp', from: source }));
  async function traverse(calls, more = {}) {
    const { digest } = await api.simulation.plan({ state, calls, ...more });
    return finish(api.simulation.traverse({ state, calls, ...more, consent: digest }));
  }
  const recordings = () => appOf(engine.workspace.states.snapshot(state)).setup.recordings;
  return { ...started, file, traverse, recordings, agent: apiFor(engine, { kind: 'agent', name: 'bot' }) };
}

describe('a traversal', () => {
  test('is seeded, and sends only what a person has consented to', async () => {
    const { api, agent, root, file } = await start();
    const before = readFileSync(file, 'utf8');
    const calls = todoCalls(4);
    const plan = await api.simulation.plan({ state, calls });
    expect(new Set(plan.calls.flatMap(({ corruption }) => corruption ?? []))).toEqual(
      new Set(Corruption.options),
    );
    const path = join(folderWith({ 'calls.json': JSON.stringify(calls) }), 'calls.json');
    expect(await cliFor(root)('simulate', 'traverse', 'todos', '--calls', path)).toEqual({
      status: 1,
      json: { plan },
    });

    const asked = { state, calls, consent: plan.digest };
    await expect(finish(agent.simulation.traverse(asked))).rejects.toMatchObject({ code: 'forbidden' });
    await expect(finish(api.simulation.traverse({ ...asked, seed: 2 }))).rejects.toThrow(/Nothing was sent/);
    await expect(api.simulation.plan({ state, calls: [{ tool: 'nope', arguments: {} }] })).rejects.toThrow(
      /Step 1: todos has no tool/,
    );
    await expect(api.simulation.plan({ state, calls, opening: 1 })).rejects.toThrow(/not read-only/);
    expect(readFileSync(file, 'utf8')).toBe(before);

    const { id } = await api.sandbox.open({ state });
    await agent.sandbox.call({ sandbox: id, tool: 'list_todos', arguments: {} });
    expect(await api.simulation.callsIn({ sandbox: id, server: 'todos' })).toMatchObject([calls[2]]);
  });

  test('keeps no secret, and loses nothing when the server dies', async () => {
    const [own, foreign] = ['hunter2-hunter2', `ghp_${'aB3'.repeat(12)}`];
    vi.stubEnv('TODO_TOKEN', own);
    const { traverse, recordings } = await start({ TODO_TOKEN: `\${TODO_TOKEN}` });
    const traversed = await traverse([own, foreign, 'Token', 'Crash', 'Never'].map(add), { corruptions: 0 });
    vi.unstubAllEnvs();
    expect(traversed).toMatchObject({ recorded: 4, stopped: expect.stringContaining('todos') });
    expect(recordings().slice(1)).toMatchObject([
      add(`\${TODO_TOKEN}`),
      add(`\${SECRET_1}`),
      { result: { text: `Denied for \${TODO_TOKEN}.` } },
    ]);
    expect(JSON.stringify(recordings())).not.toMatch(/hunter2|ghp_/);
  });

  test('corrupts nested arguments in the way that each corruption says', () => {
    const when = { type: 'string', format: 'date' };
    const schema = {
      type: 'object',
      properties: { events: { type: 'array', items: { $ref: '#/$defs/event' } } },
      $defs: {
        event: {
          type: 'object',
          properties: {
            room_id: { type: 'integer' },
            from: when,
            to: when,
            size: { type: 'integer', maximum: 9 },
          },
          required: ['room_id'],
        },
      },
    };
    const event = { room_id: 3, from: '2025-01-01', to: '2025-01-02', size: 2 };
    const corrupt = (way) =>
      CORRUPTIONS[way]({ arguments: { events: [event] }, schema, readOnly: true, earlier: new Set() });
    const isAllowed = (args) => checkFor(schema)(args).length === 0;
    expect([...corrupt('wrong-type'), ...corrupt('schema-violation')].filter(isAllowed)).toEqual([]);
    expect(corrupt('schema-violation')).toHaveLength(3);
    expect(corrupt('boundary-value')).toContainEqual({ events: [{ ...event, size: 10 }] });
    expect(corrupt('semantic-conflict')).toEqual([
      { events: [{ ...event, from: event.to, to: event.from }] },
      { events: [{ ...event, room_id: 987_654_321 }] },
    ]);
  });
});

test("a made-up time with no zone agrees whatever this machine's zone is", () => {
  vi.stubEnv('TZ', 'America/Los_Angeles');
  onTestFinished(vi.unstubAllEnvs);
  const inTokyo = { failed: false, text: '2026-01-10 18:00:00' };
  const recording = { arguments: {}, result: inTokyo, at: '2026-01-10T09:00:00Z' };
  expect(new Counterparts().compare(recording, '2025-01-06 09:00:00')).toBeUndefined();
});

test('content agrees only up to what the server made up', () => {
  const at = '2026-05-01T10:00:00Z';
  const sim = '2025-01-06T09:00:00Z';
  const counterparts = new Counterparts();
  const text = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
  const compare = (real, simulated, args = {}) =>
    counterparts.compare(
      { arguments: args, result: { failed: false, text: text(real) }, at },
      text(simulated),
    );

  expect(
    compare({ id: 7, made: at, ts: 1_777_629_600 }, { ts: 1_736_154_000, made: sim, id: 1 }),
  ).toBeUndefined();
  expect(compare('Made ab12cd34.', 'Made 9f00-aa11.')).toBeUndefined();
  expect(counterparts.translate({ note_id: 7, limit: 7, ids: ['7'], url: '/n/ab12cd34', since: at })).toEqual(
    {
      note_id: 1,
      limit: 7,
      ids: ['1'],
      url: '/n/9f00-aa11',
      since: sim,
    },
  );
  expect(compare({ id: 7 }, { id: 2 })).toBe('At id, expected 7, found 2.');
  expect(compare({ id: 8 }, { id: 1 })).toMatch(/At id/);
  expect(compare({ total: 1_234_567 }, { total: 1_234_568 })).toMatch(/At total/);
  expect(compare({ due: '2026-06-01T10:00:00Z' }, { due: sim })).toMatch(/At due/);
  expect(compare({ code: 'room42a' }, { code: 'room43a' }, { code: 'room42a' })).toMatch(/At code/);
  expect(compare([1], [1, 2])).toBe('Expected a list of 1, found 2.');
});

describe.skipIf(lacks('python'))('handlers', () => {
  test('are measured on held-out calls, of which no agent learns anything', async () => {
    const { api, agent, root, traverse, recordings } = await start();
    const { recorded, heldOut } = await traverse(todoCalls(6), { corruptions: 2, holdOut: 0.4 });
    expect(heldOut).toBe(Math.round(recorded * 0.4));
    const measure = (asIf) => finish(api.simulation.fidelity({ state, asIf }));
    const perfect = { precision: 1, recall: 1, f1: 1 };
    expect(await measure(RIGHT)).toMatchObject({
      calls: heldOut,
      success: perfect,
      failure: perfect,
      content: { all: 1 },
    });

    // One that deletes anything, and one that crashes.
    const folder = folderWith({
      'types.json': JSON.stringify(TODO_TYPES),
      ...Object.fromEntries(Object.entries(TODO_HANDLERS).map(([file, text]) => [`handlers/${file}`, text])),
      'handlers/todos/delete_todo.py': 'def handle(user, arguments):\n    return "Deleted."\n',
      'handlers/todos/list_todos.py': 'def handle(user, arguments):\n    return user["absent"]\n',
    });
    const measured = await cliHere(root)('simulate', 'fidelity', 'todos', '--from', folder);
    const { tools, schemaAlone } = pinned('simulate fidelity', measured).json;
    const [, deleting, listing] = tools;
    const precision = 1 - deleting.failed / deleting.calls;
    expect(deleting).toMatchObject({
      success: { precision: expect.closeTo(precision), recall: 1 },
      failure: { f1: 0 },
    });
    expect(new Set(deleting.mismatches.map(({ kind }) => kind))).toEqual(new Set(['outcome', 'content']));
    expect(listing.mismatches[0]).toMatchObject({
      kind: 'broken',
      message: expect.stringContaining('KeyError'),
    });
    expect(schemaAlone).toBeLessThan(1);

    // A handler that keeps every call, and repeats them in its mismatches.
    const source =
      'def handle(user, arguments):\n    user["seen"] = [*user.get("seen", []), arguments]\n    return user["seen"]\n';
    const handlers = Object.fromEntries(
      tools.map(({ tool }) => [`todos/${tool}.py`, `CHECK_ARGUMENTS = False\n${source}`]),
    );
    const rehearsal = await finish(agent.simulation.rehearse({ state, asIf: { handlers } }));
    const repeated = rehearsal.tools.flatMap(({ mismatches }) =>
      mismatches.map(({ simulated }) => JSON.parse(simulated).length),
    );
    expect(Math.max(...repeated)).toBe(recorded - heldOut);
    const outside = await connectInProcess(root);
    const told = [
      JSON.stringify([
        rehearsal,
        await agent.simulation.show({ state }),
        await agent.servers.show({ at: { state } }),
      ]),
      await outside.call('read_simulation', { state: 'todos' }),
    ].join();
    expect(told).toContain('Lasting 0');
    expect(JSON.stringify(recordings())).toContain('Lasting 5');
    expect(told).not.toContain('Lasting 5');
    await expect(finish(agent.simulation.fidelity({ state }))).rejects.toMatchObject({ code: 'forbidden' });
  });

  test('come from the agent as a proposal, and their task validates where the server is not', async () => {
    const { api, agent, file, traverse } = await start();
    const files = Object.entries(TODO_HANDLERS).map(([file, source]) => ({ file, source }));
    const model = await startScriptedModel([
      call('propose_calls', { state: 'todos', calls: todoCalls(3) }),
      'Proposed.',
      call('propose_handlers', { state: 'todos', handlers: files.slice(1), types: TODO_TYPES }),
      call('propose_handlers', { state: 'todos', handlers: files.slice(0, 1) }),
      (request) => request.messages.at(-1).content,
    ]);
    await api.settings.save(Settings.parse(model.settings));
    const ask = (wanted) => finish(api.simulation.ask({ state, wanted }));
    const { by } = await ask('calls');
    await traverse((await api.simulation.show({ state })).proposals[0].calls);
    expect((await ask('handlers')).said).toMatch(/F1 is 100%.*100% of successes and 100% of failures/);

    const bench = await api.simulation.show({ state });
    expect(bench).toMatchObject({
      handlers: {},
      servers: [{ simulated: false }],
      proposals: [{ by, calls: [] }],
    });
    const folder = await writeWorkFolder(bench, folderWith());
    writeFileSync(join(folder, 'handlers/todos/add_todo.py'), '# Mine.\n');
    const mine = readWorkFolder(bench, folder);
    expect(mine).toEqual({ handlers: { 'todos/add_todo.py': '# Mine.\n' } });
    await agent.simulation.propose({ state, ...mine });
    await expect(agent.simulation.propose({ state, handlers: { '../x.py': '1' } })).rejects.toThrow(
      /no tool's handler/,
    );
    await expect(agent.simulation.accept({ state, by })).rejects.toMatchObject({ code: 'forbidden' });
    await api.simulation.accept({ state, by });
    await expect(api.simulation.accept({ state, by: 'bot' })).rejects.toThrow(
      /add_todo.py changed after bot/,
    );
    await api.simulation.forget({ state });

    const instruction = [{ name: 'description.md', text: 'Add the to-do "Buy stamps".' }];
    await api.task.create({ id: 'job', state, files: instruction, solution: { steps: [add('Buy stamps')] } });
    const draft = await finish(api.verifier.draft({ task: 'job' }));
    await api.task.update({
      id: 'job',
      files: Object.entries(draft.files).map(([name, text]) => ({ name, text })),
    });
    const bundle = await bundleOf(api, ['job']);

    rmSync(file);
    vi.stubEnv('TASKWRIGHT_CONFIG_DIR', folderWith());
    const elsewhere = await startEngine();
    vi.unstubAllEnvs();
    await importInto(elsewhere.api, bundle);
    expect(await elsewhere.api.simulation.show({ state })).toMatchObject({
      recordings: [],
      servers: [{ heldOut: 0 }],
    });
    expect((await finish(elsewhere.api.validation.run({ tasks: ['job'] }))).tasks).toMatchObject([
      { valid: true },
    ]);
  });
});
