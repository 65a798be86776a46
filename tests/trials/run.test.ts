import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Model } from '#engine/agents/model/model.ts';
import { SolverSession } from '#engine/agents/solver/session.ts';
import { solve } from '#engine/agents/solver/solve.ts';
import { apiFor } from '#engine/api/router.ts';
import { Sandbox } from '#engine/sandboxes/sandbox.ts';
import { quietJob } from '#engine/support/job.ts';
import { finish } from '#shared/job.ts';
import { write } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { call, calls, drops, stalls } from '../support/scripted-model.ts';
import { INSTRUCTION, look, rootIn, solves, startTrials, verifierFor, writes } from './support.ts';

const refusal = (status) => ({ status, headers: { 'retry-after': '0' } });
const outcomes = ({ tasks }) => tasks[0].trials.map(({ ending, grade }) => `${ending} ${grade?.verdict}`);

test('solvers see the instruction and a fresh sandbox, and nothing else', async () => {
  const key = 'sk-a-key-that-must-not-be-kept';
  vi.stubEnv('OPENAI_API_KEY', key);
  const lists = (request) => call('list_directory', { path: rootIn(request) });
  const { api, root, model, run, overview } = await startTrials(
    [...solves('7', `Done, with ${key}.`), look, lists, writes('{{root}}'), 'Done.'],
    { solution: [write('total.txt', 'a secret of the solution')], model: { key } },
  );
  const outcome = await run({ k: 2 });
  expect(outcome).toMatchObject({ 'pass@1': 0.5, spread: 0.5, 'pass@k': 1, 'pass^k': 0, errors: 0 });
  expect(outcome.mean).toMatchObject({ turns: 3.5, toolCalls: 2.5, tokens: 3675 });
  expect(outcome.cost).toBeCloseTo(7 * 0.0025);

  const { system, instruction, after } = await api.trial.brief({ task: 'job' });
  expect(instruction).toBe(INSTRUCTION);
  for (const first of [model.requests[0], model.requests[3]]) {
    expect(first.messages.map(({ content }) => content)).toEqual([system, `${instruction}\n\n${after}`]);
  }
  const { id: sandbox } = await api.sandbox.open({ task: 'job' });
  expect(model.requests[0].tools.map((tool) => tool.function.name)).toEqual(
    (await api.sandbox.tools({ sandbox })).map(({ name }) => name),
  );
  expect(JSON.stringify(model.requests)).not.toContain('secret of');
  expect(rootIn(model.requests[5])).toBe(rootIn(model.requests[1]));
  expect(model.requests[5].messages.at(-1).content).toBe('[FILE] amounts.txt');

  const [passed, failed] = (await overview()).trials;
  expect(failed.grade.checks[0].message).toContain('found {{root}}');
  expect(await api.trial.show({ task: 'job', trial: passed.id })).toMatchObject({
    answer: 'Done, with [API key].',
    changes: [{ summary: 'added total.txt', patch: expect.stringContaining('+7') }],
    messages: { length: 4 },
  });
  for (const entry of readdirSync(root, { recursive: true, withFileTypes: true })) {
    if (entry.isFile()) expect(readFileSync(join(entry.parentPath, entry.name), 'utf8')).not.toContain(key);
  }
  vi.unstubAllEnvs();
});

test('a long result reaches a solver whole', async () => {
  const long = `${'7'.repeat(250_000)} and its end`;
  const reads = (request) => call('read_text_file', { path: `${rootIn(request)}/total.txt` });
  const { model, run } = await startTrials([look, writes(long), reads, 'Done.']);
  await run();
  expect(model.requests[3].messages.at(-1).content.slice(-20)).toBe(long.slice(-20));
});

test("a solver sees nothing of the expert's chat or sandbox, and leaves them alone", async () => {
  const lists = (request) => call('list_directory', { path: rootIn(request) });
  const { api, model, run } = await startTrials([stalls('A secret of the agent')]);
  const { id: sandbox } = await api.sandbox.open({ task: 'job' });
  await api.sandbox.call({ sandbox, ...write('secret of the sandbox.txt', '7') });
  await api.agent.send({ task: 'job', stage: 'solve', message: 'A secret of the expert' });
  await expect.poll(() => model.requests.length, { timeout: 20_000 }).toBe(1);

  model.script(look, lists, writes('7'), 'Done.');
  expect(outcomes(await run())).toEqual(['answered pass']);
  await api.agent.stop({ task: 'job' });
  const [chat, ...trial] = model.requests;
  expect(JSON.stringify(chat)).toContain('secret of the expert');
  expect(JSON.stringify(trial)).not.toContain('secret of');
  expect(await api.sandbox.calls({ sandbox })).toHaveLength(1);
});

test("the endpoint's faults are waited out, and the solver's own are graded", async () => {
  const overflow = { status: 400, error: { message: 'Too long.', code: 'context_length_exceeded' } };
  const several = (request) =>
    calls({ tool: 'write_file', arguments: '{"path": ' }, { tool: 'guess' }, ...writes('7')(request).calls);
  const { model, run } = await startTrials([
    ...[refusal(429), look, refusal(500), drops('Let me'), several, 'Done.'],
    ...[look, writes('7'), overflow],
    ...Array(100).fill(look),
    '',
    'The total is 7.',
  ]);
  const outcome = await run({ k: 5 });
  expect(outcomes(outcome)).toEqual([
    'answered pass',
    'context-limit pass',
    'turn-limit fail',
    'silent fail',
    'answered fail',
  ]);
  expect(outcome.tasks[0].trials[4].label).toMatchObject({ mode: 'overconfident-self-solving', by: 'rule' });
  expect(model.requests[5].messages.slice(-3).map(({ content }) => content)).toEqual([
    expect.stringContaining('not a JSON object'),
    expect.stringContaining('no tool "guess"'),
    expect.stringContaining('Successfully'),
  ]);
});

test('a killed server is tried afresh, a dead endpoint is an error, and resuming mends it', async () => {
  const killsServer = (request) => {
    const [own] = readdirSync(join(root, '.taskwright/run'));
    const children = readdirSync(join(root, '.taskwright/run', own, 'children'));
    expect(children).toHaveLength(1);
    const pid = Number.parseInt(children[0], 10);
    // Stopped first, so that it dies with the call unanswered.
    process.kill(pid, 'SIGSTOP');
    const timer = setInterval(async () => {
      if ((await overview()).live[0].doing !== 'Called write_file') return;
      clearInterval(timer);
      process.kill(pid, 'SIGKILL');
    }, 50);
    return writes('8')(request);
  };
  const { api, root, model, run, overview } = await startTrials([
    ...[look, killsServer, ...solves('7')],
    ...[look, ...Array(12).fill(refusal(500))],
  ]);
  const outcome = await run({ k: 2 });
  expect(outcomes(outcome)).toEqual(['answered pass', 'broken undefined']);
  expect(outcome).toMatchObject({ 'pass@1': 1, 'pass^k': 1, errors: 1, k: 2 });
  expect(outcome.mean.cost).toBeCloseTo(3 * 0.0025, 6);
  expect(outcome.cost).toBeCloseTo(6 * 0.0025, 6);
  expect(outcome.tasks[0].trials[1].error).toContain('500');
  expect((await overview()).unfinished).toMatchObject([{ left: 1, running: false }]);

  model.script(...solves('8'));
  const resumed = await finish(api.trial.resume({ task: 'job', batch: outcome.batch }));
  expect(outcomes(resumed)).toEqual(['answered pass', 'answered fail']);
  expect(resumed.cost).toBeCloseTo(9 * 0.0025, 6);
  expect(await overview()).toMatchObject({ trials: { length: 2 }, unfinished: [] });
});

test('a cancelled batch keeps what had ended, and can be abandoned', async () => {
  const { api, model, run, overview } = await startTrials([...solves('7'), look, stalls('Hm')]);
  const stop = new AbortController();
  const running = run({ k: 3 }, stop.signal);
  await expect.poll(() => model.requests.length, { timeout: 20_000 }).toBe(5);
  const { live, unfinished } = await overview();
  expect(live).toMatchObject([{ run: 2, turns: 1, doing: 'Called list_allowed_directories' }]);
  expect((await api.trial.show({ task: 'job', trial: live[0].id })).messages).toHaveLength(2);
  await expect(run({ k: 3, resume: true })).rejects.toThrow('still running');

  stop.abort();
  await expect(running).rejects.toMatchObject({ code: 'cancelled' });
  expect(await overview()).toMatchObject({
    trials: { length: 1 },
    live: [],
    unfinished: [{ left: 2, running: false }],
  });
  await api.trial.abandon({ task: 'job', batch: unfinished[0].id });
  expect(await overview()).toMatchObject({ trials: { length: 1 }, unfinished: [] });
});

test('a trial that is cancelled while it is graded is not paid for twice', async () => {
  const { run, overview, edit } = await startTrials(solves('7'), {
    verifier: 'import time\ntime.sleep(25)\n',
  });
  const stop = new AbortController();
  const running = run({}, stop.signal);
  await expect.poll(async () => (await overview()).live[0]?.doing, { timeout: 20_000 }).toBe('Grading');
  stop.abort();
  await expect(running).rejects.toMatchObject({ code: 'cancelled' });
  await edit('verify.py', verifierFor('"7"'));
  expect(outcomes(await run({ resume: true }))).toEqual(['answered pass']);
});

test('workers share several tasks, each on its own state, and no more run than was asked', async () => {
  let most = 0;
  const turn = async (request) => {
    const seen = await Promise.all(['job', 'other'].map((task) => api.trial.overview({ task })));
    most = Math.max(most, seen.flatMap(({ live }) => live).length);
    const step = request.messages.filter(({ role }) => role === 'tool').length;
    return step === 1 ? writes('7')(request) : solves('7')[step];
  };
  const { api, capture, run } = await startTrials(Array(18).fill(turn));
  await capture(folderWith({ 'total.txt': '0' }), 'shelf');
  const files = [
    { name: 'description.md', text: 'Write 8.' },
    { name: 'verify.py', text: verifierFor('"8"') },
  ];
  await api.task.create({ id: 'other', state: { name: 'shelf' }, files });
  const { tasks, ...scores } = await run({ tasks: ['job', 'other'], k: 3, parallel: 2 });
  expect(scores).toMatchObject({ 'pass@1': 0.5, spread: 0, 'pass@k': 0.5, 'pass^k': 0.5, errors: 0 });
  expect(most).toBe(2);
  for (const { id } of tasks[1].trials) {
    expect((await api.trial.show({ task: 'other', trial: id })).changes[0].summary).toBe('edited total.txt');
  }
});

test('what no trial could survive is refused by name, and leaves nothing', async () => {
  const { api, model, run, overview, edit } = await startTrials([], {
    model: { key: 'sk-the-right-key-it-is' },
  });
  await expect(run({ k: 4, parallel: 2 })).rejects.toThrow('needs an API key');
  vi.stubEnv('OPENAI_API_KEY', 'sk-the-right-key-it-is');
  await expect(run({ models: ['gpt-none'] })).rejects.toThrow(/has no model "gpt-none"(?!.*Settings)/);
  model.script({ status: 400, error: { message: 'Too long.', code: 'context_length_exceeded' } });
  await expect(run()).rejects.toThrow('does not fit the context');
  vi.unstubAllEnvs();
  await edit('verify.py', null);
  await expect(run()).rejects.toThrow('has no verify.py');
  await edit('description.md', ' \n');
  await expect(run()).rejects.toThrow('has no instruction');
  await api.task.create({ id: 'bare' });
  await expect(run({ tasks: ['bare'] })).rejects.toThrow('has no state');
  await expect(api.trial.show({ task: 'job', trial: '../task' })).rejects.toThrow('has no trial');
  expect(await overview()).toMatchObject({ trials: [], unfinished: [], live: [] });
});

test("time that runs out is the solver's, unless the endpoint made it wait", async () => {
  const { engine, api, task } = await startTrials([
    stalls('Hm'),
    { status: 429, headers: { 'retry-after': '60' } },
  ]);
  const { states } = engine.workspace;
  await using sandbox = await Sandbox.start(states.snapshot(task.state), engine.workspace, quietJob());
  const [brief, model] = [await api.trial.brief({ task: 'job' }), new Model(await engine.endpoint())];
  await sandbox.tools();
  const attempt = () =>
    solve(new SolverSession(sandbox, brief, 'scripted', () => {}), model, quietJob().signal, {
      turns: 9,
      ms: 1000,
    });
  expect(await attempt()).toMatchObject({ ending: 'time-limit', end: { diff: {} } });
  expect(await attempt()).toMatchObject({ ending: 'broken', error: expect.stringContaining('429') });
});

test('an outside solver is recorded under its name, and the verifier gets its calls and answer', async () => {
  const verifier = `import json, os, sys
*_, result, reply = json.load(open(os.environ["MCP_MESSAGES"]))
sys.exit(0 if "3" in result["output"] and reply["content"][0]["text"] == "7" else 1)
`;
  const { engine, overview } = await startTrials([], { verifier });
  const { solver } = apiFor(engine, { kind: 'agent', name: 'visitor' });
  const idle = await solver.begin({ task: 'job' });
  expect(await solver.finish(idle)).toEqual({ trial: undefined });

  const { session, prompt } = await solver.begin({ task: 'job' });
  expect(prompt).toContain(INSTRUCTION);
  const { text } = await solver.call({ session, tool: 'list_allowed_directories', arguments: {} });
  const path = `${text.split('\n').at(-1)}/amounts.txt`;
  await solver.call({ session, tool: 'read_text_file', arguments: { path } });
  const { trial } = await solver.finish({ session, answer: '7' });
  await expect(solver.finish({ session })).rejects.toThrow('is over');
  expect(await overview()).toMatchObject({
    trials: [{ id: trial, model: 'visitor', ending: 'answered', toolCalls: 2, grade: { verdict: 'pass' } }],
    live: [],
  });
});

test('an outside solver that leaves is saved before it is graded, in case its server is killed', async () => {
  const { engine, api, overview } = await startTrials([], { verifier: 'import time\ntime.sleep(25)\n' });
  const { session } = await api.solver.begin({ task: 'job' });
  await api.solver.call({ session, tool: 'list_allowed_directories', arguments: {} });
  const finishing = Promise.allSettled([api.solver.finish({ session })]);
  await expect
    .poll(overview, { timeout: 20_000 })
    .toMatchObject({ live: [{ doing: 'Grading' }], trials: [{ ending: 'left' }], stale: { length: 1 } });
  await engine.close();
  await finishing;
});
