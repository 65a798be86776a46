import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { courseFor } from '#engine/agents/author/bands.ts';
import { finish } from '#shared/job.ts';
import { cliFor, runCli, spawnCli } from '../support/cli.ts';
import { move } from '../support/engine.ts';
import { lacks } from '../support/programs.ts';
import { call, calls } from '../support/scripted-model.ts';
import { sentAs, startAgent } from './support.ts';

const id = 'filing-1';
const EASY = 'Move `inbox/a.txt` to `a.txt`.';
const HARDER = 'Move the file that says beta to `b.txt`.';
const [moveA, moveB] = [move('inbox/a.txt', 'a.txt'), move('inbox/b.txt', 'b.txt')];

const propose = (change) => ({ tool: 'propose', arguments: { reason: 'Why', ...change } });
const solved = { solution: { from: 'sandbox' } };
const drafted = { verifier: { from_draft: true } };

// Each is the model's turns for one step.
const check = [call('ping')];
const explore = ['Two letters wait in the inbox.'];
const instruct = (instruction) => [calls(propose({ instruction })), 'Written.'];
const solve = [calls(moveA, propose(solved)), 'Solved.'];
const verify = [calls(propose(drafted)), 'Verified.'];
const draft = [...instruct(EASY), ...solve, ...verify];
const harder = [
  calls(moveB, propose({ instruction: HARDER, ...solved })),
  calls(propose(drafted)),
  'Harder.',
];
/** Trials run side by side, so each turn goes by its request. `passes` of the `k` find the folder, and make the move. */
function trials(k, passes, step) {
  let begun = 0;
  const turn = (request) => {
    const results = sentAs('tool', request);
    if (results.length === 0 && begun++ < passes) return call('list_allowed_directories');
    if (results.length !== 1) return 'Done.';
    return call(
      step.tool,
      JSON.stringify(step.arguments).replaceAll('{{root}}', results[0].split('\n').at(-1)),
    );
  };
  return Array(k + 2 * passes).fill(turn);
}

async function start(turns, options) {
  const started = await startAgent(turns, options);
  const commission = { state: { name: 'desk' }, topic: 'Filing', model: 'scripted', k: 2 };
  const ids = async () => (await started.api.task.list()).tasks.map((task) => task.id);
  const instruction = async () => (await started.api.task.show({ id })).files['description.md'].text.trim();
  return {
    ...started,
    ids,
    instruction,
    author: (more) => finish(started.api.author.run({ ...commission, ...more })),
  };
}

test('a task that nobody passes is in no band', () => {
  const courses = (target) => [0, 0.25, 0.5, 0.75, 1].map((rate) => courseFor(rate, target));
  expect(courses('hard')).toEqual(['easier', undefined, 'harder', 'harder', 'harder']);
  expect(courses('medium')).toEqual(['easier', undefined, undefined, undefined, 'harder']);
  expect(courses('easy')).toEqual(['easier', 'easier', 'easier', undefined, undefined]);
});

describe.skipIf(lacks('bwrap'))('author', () => {
  test('evolves to the target across a kill, repeats nothing, and skips a near-duplicate', async () => {
    const kill = () => {
      child.kill('SIGKILL');
      return { midway: () => new Promise(() => {}) };
    };
    const { root, api, model, ids, instruction } = await start([
      ...[...check, ...explore, ...draft, ...trials(2, 2, moveA), kill],
      ...[...check, ...harder, ...trials(2, 1, moveB), ...instruct(`Please: ${HARDER.toLowerCase()}`)],
    ]);
    const args = 'author --state desk --topic Filing --model scripted --k 2 --count 2'.split(' ');
    const half = await runCli([...args, '--rounds', '1.5', '--workspace', root]);
    expect(half).toMatchObject({ status: 2, stderr: expect.stringMatching(/--rounds.*whole number/) });
    const child = spawnCli([...args, '--workspace', root]);
    expect((await once(child, 'close'))[1]).toBe('SIGKILL');
    expect(sentAs('user', model.requests.at(-1))[0]).toMatch(/passed 2 of 2 trials.*Make it harder/);
    expect(sentAs('user', model.requests.at(-1))[0]).toMatch(/about: Filing/);

    const { status, json } = await cliFor(root)(...args);
    expect(status).toBe(0);
    expect(json.tasks).toMatchObject([
      { id, status: 'valid', outcome: 'reached', passRate: 0.5, measures: [{ passed: 2 }, { passed: 1 }] },
    ]);
    expect(json.skipped).toMatchObject([{ cause: 'duplicate', duplicateOf: id }]);
    expect(sentAs('user', model.requests.at(-1))[0]).toMatch(
      /Two letters wait[\s\S]*filing-1: Move the file/,
    );
    // All requests but the two checks and the one that was never answered.
    expect(json.spend.input).toBe((model.requests.length - 3) * 1000);
    expect([await ids(), await instruction()]).toEqual([[id, 'job'], HARDER]);
    expect((await api.task.show({ id })).author).toBe('scripted');
  }, 90_000);

  test('leaves the last valid version, says that nobody passed it, and yields to a person', async () => {
    const spoil = [
      calls(propose({ instruction: 'Easier.', verifier: { source: 'raise SystemExit(1)' } })),
      'Eased.',
    ];
    const { api, author, model, instruction } = await start([
      ...[...check, ...explore, ...draft, ...trials(2, 0), ...spoil],
      ...Array(3).fill('I cannot mend it.'),
    ]);
    const [task] = (await author({ rounds: 1 })).tasks;
    expect(task).toMatchObject({ status: 'valid', outcome: 'missed', passRate: 0, needsFairnessLook: true });
    expect(await instruction()).toBe(EASY);
    expect((await api.task.show({ id })).difficulty).toBe('hard');

    const edit = async () => {
      await api.task.update({ id, files: [{ name: 'description.md', text: 'Mine.' }] });
      return calls(propose({ instruction: 'Not yours.' }));
    };
    model.script(...check, edit);
    expect((await author({ rounds: 5 })).tasks).toMatchObject([{ outcome: 'edited', passRate: null }]);
    expect(await instruction()).toBe('Mine.');
  }, 90_000);

  test('stops at its budget, and goes on with a larger one', async () => {
    const { author, model } = await start([...check, ...explore, ...instruct(EASY)]);
    expect(await author({ count: 2, budget: { tokens: 3000 } })).toMatchObject({
      tasks: [{ id, status: 'draft', outcome: 'stopped', spend: { input: 3000 } }],
      skipped: [{ cause: 'budget' }],
    });
    model.script(...check, 'I give up.');
    expect((await author()).tasks).toMatchObject([{ id, outcome: 'invalid' }]);
  });

  test('refuses what cannot work, and leaves no empty task', async () => {
    const { author, model, ids } = await start([]);
    await expect(author({ k: 1 })).rejects.toThrow(/With k of 1, no task can be medium/);
    await expect(author({ model: 'other' })).rejects.toThrow(/other/);
    await expect(author({ budget: { dollars: 1 } })).rejects.toThrow(/has no price/);
    model.script(...check);
    await expect(author({ solver: 'other' })).rejects.toThrow(/other/);
    model.script(...check, { status: 401 });
    await expect(author()).rejects.toThrow(/key/);
    expect(await ids()).toEqual(['job']);
  });
});
