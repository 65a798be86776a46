import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { drawDistractors } from '#engine/plans/distractors.ts';
import { withoutLiveValues } from '#engine/plans/examples.ts';
import { stepsOf } from '#shared/calls.ts';
import { finish } from '#shared/job.ts';
import { notesApp } from '../support/apps.ts';
import { bikesAt, PLAN, QUESTION, solving } from '../support/bikes.ts';
import { startEngine } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';
import { call, startScriptedModel } from '../support/scripted-model.ts';

const [MORNING, EVENING] = ['2026-05-04T08:30:00Z', '2026-05-04T19:10:00Z'];
const SHORT = [
  { tool: 'get_weather', arguments: {}, name: 'sky' },
  { answer: 'It is {{sky.temperature_c ~0.5}} degrees, with a wind of {{sky.wind_kmh ~10%}} km/h.' },
];
const WEATHER = 'How warm is it in Saltmere now, and how strong is the wind?';

async function startLive(steps = PLAN, instruction = QUESTION) {
  const { api, root } = await startEngine();
  const { file, setClock } = bikesAt(steps === PLAN ? MORNING : EVENING);
  await finish(api.state.capture({ name: 'bikes', env: 'mcp', from: file }));
  const save = (id, files) =>
    api.task.update({ id, files: Object.entries(files).map(([name, text]) => ({ name, text })) });
  async function make(id, solution) {
    const files = [{ name: 'description.md', text: instruction }];
    await api.task.create({ id, state: { name: 'bikes' }, files, solution: { steps: solution } });
    const drafted = (await finish(api.verifier.draft({ task: id }))).files;
    await save(id, drafted);
    return drafted;
  }
  const drafted = await make('live', steps);
  const verdicts = async (task, ...attempts) =>
    (await finish(api.verifier.run({ task, attempts }))).results.map(({ verdict }) => verdict);
  return { api, root, setClock, make, save, drafted, verdicts };
}

describe.skipIf(lacks('python') || lacks('bwrap'))('an execution plan', () => {
  test('stays right as the data drifts, while a frozen answer goes stale', async () => {
    const { api, root, setClock, make, save, drafted } = await startLive();
    await finish(api.state.capture({ name: 'notes', env: 'mcp', from: notesApp() }));
    const model = await startScriptedModel();
    await api.settings.save(model.settings);
    async function attempt(task, turns, beside?) {
      model.script(...turns);
      const { tasks } = await finish(api.trial.run({ tasks: [task], models: ['scripted'], k: 1, beside }));
      return api.trial.show({ task, trial: tasks[0].trials[0].id });
    }

    const morning = await attempt('live', solving(), { distractors: 100, seed: 7 });
    const { station, electric, total } = Object.fromEntries(
      Object.entries(morning.reference.values).map(([path, value]) => [path.replace('best.', ''), value]),
    );
    expect(morning.trial).toMatchObject({ grade: { verdict: 'pass' }, reference: { by: 'replay' } });
    expect(morning.answer).toBe(`${station}, with ${electric} electric bikes. In total there are ${total}.`);
    const checks = drafted['verify.py'].split('# Helpers')[0] + drafted['expected.json'];
    expect(checks).not.toMatch(new RegExp(`${station}|\\b(${electric}|${total})\\b`));

    const offered = model.requests[0].tools.map((tool) => tool.function.name);
    const { seed, own, others } = morning.trial.distractors;
    expect({ seed, own }).toEqual({ seed: 7, own: ['get_fares', 'get_history', 'get_weather'] });
    expect(others).toEqual(expect.arrayContaining(['get_tide_times', 'add_note']));
    expect(offered).toEqual([...own, ...others, 'get_availability', 'list_closures', 'list_stations'].sort());

    await make('frozen', [{ answer: morning.answer }]);
    setClock(EVENING);
    const frozen = await attempt('frozen', solving());
    const evening = await attempt('live', solving());
    expect([frozen.answer, evening.answer]).not.toContain(morning.answer);
    expect([frozen, evening].map(({ trial }) => trial.grade.verdict)).toEqual(['fail', 'pass']);
    const stale = await attempt('live', [call('add_note', { book: 'work' }), morning.answer], {
      distractors: 100,
    });
    expect(stale.trial.grade.verdict).toBe('fail');
    expect(stale.messages[1].calls[0].result.text).toContain('is not available');

    const kept = await finish(api.trial.keep({ task: 'live', trial: morning.trial.id, as: 'valid' }));
    expect(kept.examples[0].calls.at(-1)).toEqual({
      answer: '{{best.station}}, with {{best.electric}} electric bikes. In total there are {{best.total}}.',
    });

    // As for a colleague, who has no transcripts, and whose server no longer answers.
    setClock('never');
    rmSync(join(root, '.taskwright/trials'), { recursive: true });
    await save('live', { 'verify.py': `${drafted['verify.py']}\n# Edited.\n` });
    expect(await finish(api.trial.regrade({ task: 'live' }))).toEqual({ regraded: 3, flipped: [] });
    expect((await api.trial.show({ task: 'live', trial: morning.trial.id })).reference).toEqual(
      morning.reference,
    );
  });

  test('rejects names, or a yes and a no, that have traded places', async () => {
    const code = "result = {'warm': 'Ely', 'cold': 'Rye', 'rain': False, 'snow': True}";
    const { verdicts } = await startLive(
      [
        { tool: 'plan_python', arguments: { inputs: {}, code }, name: 'p' },
        { answer: 'Warmest: {{p.warm}}. Coldest: {{p.cold}}. Rain: {{p.rain}}. Snow: {{p.snow}}.' },
      ],
      'Which town is warmest, and which coldest? Is there rain? Is there snow?',
    );
    const replies = [
      'Rye is the coldest and Ely the warmest. Snow: yes. Rain: no.',
      'Rye is the warmest and Ely the coldest. Rain: no. Snow: yes.',
      'Warmest: Ely. Coldest: Rye. Rain: yes. Snow: no.',
    ];
    expect(await verdicts('live', ...replies.map((answer) => [{ answer }]))).toEqual([
      'pass',
      'fail',
      'fail',
    ]);
  });

  test('keeps the zeros that a code starts with, and reads ids without spaces', async () => {
    const code = "result = {'zip': '02134', 'month': '07', 'ids': [101, 102]}";
    const { verdicts } = await startLive(
      [
        { tool: 'plan_python', arguments: { inputs: {}, code }, name: 'p' },
        { answer: 'Zip: {{p.zip}}. Month: {{p.month}}. Docks: {{p.ids}}.' },
      ],
      'What is the zip code, in which month did it open, and which docks has it?',
    );
    const replies = [
      'Zip 02134, month 07, docks 101 and 102',
      'Zip 02134, month 7, docks 101,102',
      'Zip 2134, month 7, docks 101 and 102',
    ];
    expect(await verdicts('live', ...replies.map((answer) => [{ answer }]))).toEqual([
      'pass',
      'pass',
      'fail',
    ]);
  });

  test('is followed by a model, and a reference that breaks is an error', async () => {
    const { api, setClock, verdicts } = await startLive(SHORT, WEATHER);
    let follows = true;
    const turn = ({ messages, tools }) => {
      const last = messages.at(-1);
      if (last.role !== 'tool') return call('get_weather');
      const { temperature_c, wind_kmh } = last.content.startsWith('{') ? JSON.parse(last.content) : {};
      if (tools.length > 1) return `${temperature_c} degrees, and the wind is ${wind_kmh} km/h.`;
      return follows
        ? JSON.stringify({ 'sky.temperature_c': temperature_c, 'sky.wind_kmh': wind_kmh })
        : 'I gave up.';
    };
    const model = await startScriptedModel(Array(30).fill(turn));
    await api.settings.save(model.settings);
    const run = async (reference) =>
      (await finish(api.trial.run({ tasks: ['live'], models: ['scripted'], k: 1, beside: { reference } })))
        .tasks[0];

    expect((await run('model')).trials[0]).toMatchObject({
      grade: { verdict: 'pass' },
      reference: { by: 'model', model: 'scripted', usage: { input: 2000 } },
      usage: { input: 2000 },
    });
    follows = false;
    expect(await run('model')).toMatchObject({
      failed: 0,
      errors: 1,
      trials: [
        { ending: 'broken', error: expect.stringMatching(/no value for sky.temperature_c.*I gave up/) },
      ],
    });

    const { session, tools } = await api.solver.begin({ task: 'live' });
    expect(tools).toHaveLength(26);
    expect(
      (await api.solver.call({ session, tool: 'plan_python', arguments: { code: 'result = 1' } })).text,
    ).toMatch(/no tool/);
    const sky = JSON.parse((await api.solver.call({ session, tool: 'get_weather', arguments: {} })).text);
    const says = (degrees, wind = sky.wind_kmh) => `It is ${degrees} degrees. Wind: ${wind} km/h.`;
    const { trial } = await api.solver.finish({
      session,
      answer: says((sky.temperature_c + 0.4).toFixed(1)),
    });
    expect((await api.trial.show({ task: 'live', trial })).trial.grade.verdict).toBe('pass');

    const { id: sandbox } = await api.review.sandbox({ task: 'live' });
    const hedged = says(`${sky.temperature_c} or 30`);
    const blind = await finish(
      api.review.solveBlind({ task: 'live', sandbox, answer: hedged, reviewer: 'Reviewer 1' }),
    );
    expect(blind).toMatchObject({ grade: { verdict: 'fail' }, reference: { by: 'replay' } });

    setClock('never');
    expect(await verdicts('live', [{ answer: says(sky.temperature_c) }])).toEqual(['error']);
    expect((await run('replay')).trials[0].error).toMatch(/reference.*Step 1, get_weather, failed: The feed/);
  });

  test('is validated three times over, and each way in which it is unsound is named', async () => {
    const { api, drafted } = await startLive(SHORT, WEATHER);
    const gatesOf = async (files = {}) =>
      Object.fromEntries(
        (await finish(api.validation.try({ task: 'live', asIf: { files } }))).gates.map((gate) => [
          gate.name,
          gate,
        ]),
      );
    const faultsOf = async (files) => (await gatesOf(files))['solution-passes'].faults;
    const planOf = (...steps) => ({ 'solution.yaml': JSON.stringify(steps) });

    const gates = await gatesOf();
    expect(Object.values(gates).filter(({ status }) => status !== 'pass')).toEqual([]);
    expect(gates['solution-passes'].message).toContain('The plan ran 3 times');
    expect(gates['accepts-valid'].message).toBe('Accepts 2 harmless variants.');

    await expect(
      finish(api.exchange.export({ tasks: ['live'], format: 'mcpmark', out: folderWith(), draft: true })),
    ).rejects.toThrow(/graded against a run of its plan/);

    const always = (code) => ({
      'verify.py': `import json, os, sys\nreply = json.load(open(os.environ["MCP_MESSAGES"]))[-1]["content"]\nsys.exit(not (${code}))\n`,
    });
    const { id: sandbox } = await api.sandbox.open({ task: 'live' });
    const { result } = await api.sandbox.call({ sandbox, tool: 'get_weather', arguments: {} });
    const frozen = always(`"${JSON.parse(result.text).temperature_c}" in str(reply)`);
    expect(await faultsOf(frozen)).toMatchObject([
      { kind: 'warning', cause: 'frozen-answer', place: 'sky.temperature_c' },
    ]);
    expect((await faultsOf({ ...always('False'), ...planOf({ answer: 'Warm' }) }))[0].cause).toBe(
      'frozen-answer',
    );

    expect(await faultsOf(planOf(SHORT[0], { answer: '{{sky.humidity}}' }))).toMatchObject([
      { cause: 'plan-failed', evidence: ['The answer uses {{sky.humidity}}, which no result has.'] },
    ]);
    const code = 'import random\nresult = {"temperature_c": random.randrange(10**9), "wind_kmh": 5}';
    const tossed = planOf({ tool: 'plan_python', name: 'sky', arguments: { code } }, SHORT[1]);
    expect((await faultsOf({ ...drafted, ...tossed }))[0].cause).toBe('plan-unsteady');
  });

  test('is recorded from the console with its reads, and its Python is confined', async () => {
    const { api } = await startEngine();
    const { file } = bikesAt(MORNING);
    await finish(api.state.capture({ name: 'bikes', env: 'mcp', from: file }));
    const { id: sandbox } = await api.sandbox.open({ state: { name: 'bikes' } });
    const run = async (tool, args = {}) =>
      (await api.sandbox.call({ sandbox, tool, arguments: args })).result.text;
    const python = (code, inputs = {}) => run('plan_python', { code, inputs });

    await run('get_fares');
    const code = 'print("noise")\nresult = [fares["day_pass"], "{{get_fares_1.currency}}"]';
    expect(await python(code, { fares: '{{get_fares_1}}' })).toBe('[6, "{{get_fares_1.currency}}"]');
    expect(await python('x = 1\nresult = x / 0')).toBe('Line 2: ZeroDivisionError: division by zero');
    expect(await python('result = {1}')).toMatch(/not JSON/);
    expect(await python(`result = open(${JSON.stringify(file)}).read()`)).toMatch(/FileNotFoundError/);
    expect(stepsOf(await api.sandbox.calls({ sandbox })).map(({ name }) => name)).toEqual([
      'get_fares_1',
      'plan_python_1',
    ]);
  });
});

test('distractors depend on the seed alone, and leave room for the plan', () => {
  const tools = (stem, length) => Array.from({ length }, (_, at) => ({ name: `${stem}${at}` }));
  const [own, pool] = [tools('own', 5), [...tools('other', 50), ...tools('own', 5), { name: 'no.good' }]];
  const draw = (more = {}) =>
    drawDistractors({ plan: [{ tool: 'own3' }], own, pool, distractors: 10, seed: 1, ...more });
  expect(draw({ pool: pool.toReversed() }).record).toEqual(draw().record);
  expect(draw({ seed: 2 }).record.others).not.toEqual(draw().record.others);
  expect(draw({ distractors: 100 }).others).toHaveLength(50);
  const crowded = draw({ own: tools('own', 200) });
  expect([crowded.record.own.length, crowded.others.length, crowded.withheld.length]).toEqual([124, 0, 75]);
  expect(crowded.withheld).not.toContain('own3');
});

test('a kept answer refers to the reference wherever it states one of its values', () => {
  const values = { 'a.n': 4, 'a.m': 4, names: ['Quay (east)', 'Quay'] };
  expect(
    withoutLiveValues([{ answer: 'Quay (east) has 4, Quay 4. Not 14, 4.5 or 10:4.' }], { values }),
  ).toEqual([{ answer: '{{names.0}} has {{a.n}}, {{names.1}} {{a.m}}. Not 14, 4.5 or 10:4.' }]);
});
