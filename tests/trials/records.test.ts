import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scoresByModel, scoresOf } from '#engine/trials/scores.ts';
import { finish } from '#shared/job.ts';
import { cliFor, runCli, spawnCli } from '../support/cli.ts';
import { startEngine, write } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { stalls } from '../support/scripted-model.ts';
import { solves, startTrials, verifierFor } from './support.ts';

const VERDICTS = { p: 'pass', f: 'fail', e: 'error' };
const runs = (letters, model = 'a') =>
  [...letters].map((letter) => ({
    model,
    grade: { verdict: VERDICTS[letter] },
    turns: 1,
    toolCalls: 1,
    durationMs: 1,
  }));

test("scores are MCPMark's, and errors count in none", () => {
  // The runs' rates are 2/3, 1/3, 2/3 and 1/3.
  expect(scoresOf([runs('pppp'), runs('pfpf'), runs('ffff')])).toMatchObject({
    'pass@1': 0.5,
    spread: 0.1667,
    'pass@k': 0.6667,
    'pass^k': 0.3333,
    k: 4,
  });
  expect(scoresOf([runs('pppp')]).interval).toEqual([0.5101, 1]);
  expect(scoresOf([runs('pep'), runs('eee')])).toMatchObject({
    'pass@1': 1,
    'pass@k': 1,
    'pass^k': 1,
    errors: 4,
  });
  expect(scoresOf([runs('ee')])).toMatchObject({ 'pass@1': null, 'pass^k': null, interval: [0, 1] });
  // Python rounds 0.03125 down, and 0.09375 up.
  expect(['p', 'ppp'].map((wins) => scoresOf([runs(wins.padEnd(32, 'f'))])['pass@1'])).toEqual([
    0.0312, 0.0938,
  ]);
  const both = [[...runs('pp'), ...runs('ff', 'b')]];
  expect(scoresOf(both)).toMatchObject({ 'pass@1': 0.5, spread: 0, 'pass@k': 0.5, k: 2 });
  expect(scoresByModel(both).map((scores) => scores['pass@1'])).toEqual([1, 0]);
});

test('a colleague regrades with no model, and flips, flags, labels and rounds follow', async () => {
  const { api, root, model, run, overview, edit } = await startTrials([
    ...solves('7 in ROOT', 'I added 2 amounts.'),
    ...solves('7 in ROOT', 'All done!'),
    ...solves('7'),
  ]);
  await run({ k: 3 });
  const { trials, flags } = await overview();
  const ids = trials.map(({ id }) => id);
  expect(flags).toMatchObject([{ kind: 'agreed-but-rejected', trials: ids.slice(0, 2) }]);

  await api.trial.label({ task: 'job', trial: ids[0], mode: 'wrong-tool' });
  await expect(api.trial.label({ task: 'job', trial: ids[2], mode: 'wrong-tool' })).rejects.toThrow(
    'did not fail',
  );
  model.script('{"mode": "ignored-requirement", "reason": "It wrote more."}');
  expect(await finish(api.trial.labelFailures({ task: 'job' }))).toEqual({ labelled: 1 });
  expect((await overview()).trials.map(({ label }) => label?.by)).toEqual(['person', 'model', undefined]);

  await edit('verify.py', verifierFor('"7" or found == f"7 in {total.parent}"'));
  expect((await overview()).stale).toEqual(ids);
  const clone = folderWith();
  cpSync(root, clone, { recursive: true, filter: (path) => !path.endsWith('.taskwright') });
  const { api: theirs } = await startEngine();
  await theirs.workspace.open({ path: clone });
  const { regraded, flipped } = await finish(theirs.trial.regrade({ task: 'job' }));
  expect(regraded).toBe(3);
  expect(
    flipped.map(({ id, grade, flippedFrom, label }) => [id, flippedFrom.verdict, grade.verdict, label]),
  ).toEqual(ids.slice(0, 2).map((id) => [id, 'fail', 'pass', undefined]));
  expect(await theirs.trial.overview({ task: 'job' })).toMatchObject({
    stale: [],
    flags: [{ kind: 'everyone-passes' }],
  });
  expect(await theirs.trial.show({ task: 'job', trial: ids[0] })).toMatchObject({ messages: undefined });

  await finish(theirs.trial.keep({ task: 'job', trial: ids[0], as: 'valid', note: 'Blind' }));
  const kept = await finish(theirs.trial.keep({ task: 'job', trial: ids[2], as: 'solution' }));
  expect(kept.solution).toEqual([write('total.txt', '7')]);
  expect(kept.examples).toMatchObject([
    { label: 'valid', note: 'Blind', calls: [write('total.txt', '7 in {{root}}')] },
  ]);
  expect((await theirs.task.revisions({ id: 'job' })).at(-1).reason).toContain('became the solution');

  const { end } = trials[2];
  rmSync(join(clone, 'objects', end.slice(0, 2), end.slice(2)));
  expect((await finish(theirs.state.check())).problems).toMatchObject([
    { subject: `job, trial ${ids[2]}: its end state` },
  ]);

  await edit('description.md', 'Total the amounts.', 'Reworded');
  expect(await finish(api.trial.regrade({ task: 'job' }))).toEqual({ regraded: 0, flipped: [] });
  model.script(...solves('7'));
  await run();
  await api.trial.remove({ task: 'job', trial: ids[0] });
  writeFileSync(join(root, 'tasks/job/trials/torn.json'), '<<<<<<< HEAD');
  expect(await overview()).toMatchObject({
    rounds: [
      { revision: { number: 1 }, current: false, overall: { 'pass@1': 0.5 } },
      { revision: { reason: 'Reworded' }, current: true, overall: { 'pass@1': 1 } },
    ],
    problems: [expect.stringContaining('torn.json is not JSON')],
  });
});

test('answers agree on what they say, and not on their prose', async () => {
  const verifier = 'import os, sys\nopen(os.environ["MCP_MESSAGES"])\nsys.exit(1)\n';
  const answers = [
    'The total is 1,200.50.',
    'It comes to 9.',
    'I make it 1200.5, all told.',
    'It was Ada.',
    'Ada did.',
  ];
  const { run, overview } = await startTrials(answers, { verifier });
  const [a, , b, c, d] = (await run({ k: 5 })).tasks[0].trials.map(({ id }) => id);
  expect((await overview()).flags.map(({ trials }) => trials)).toEqual([
    [a, b],
    [c, d],
  ]);
});

test('a verifier that fails a trial and names no check is quoted', async () => {
  const verifier = 'import sys\nprint("The total is off by one.")\nsys.exit(1)\n';
  const { run } = await startTrials(solves('8'), { verifier });
  const [{ grade }] = (await run()).tasks[0].trials;
  expect(grade).toMatchObject({ verdict: 'fail', checks: [], printed: 'The total is off by one.' });
});

test('the command line resumes after a kill, and exits with 0 whatever the score', async () => {
  const { root, model } = await startTrials([...solves('7'), stalls('Hm')]);
  const args = ['trial', 'job', '--model', 'scripted', '--k', '2', '--parallel', '1'];
  const child = spawnCli([...args, '--workspace', root], { env: model.env });
  await expect.poll(() => model.requests.length, { timeout: 30_000 }).toBe(4);
  await new Promise((resolve) => child.once('exit', resolve).kill('SIGKILL'));

  model.script(...solves('8'));
  expect(await cliFor(root, { env: model.env })(...args, '--resume')).toMatchObject({
    status: 0,
    json: { 'pass@1': 0.5, 'pass@k': 1, 'pass^k': 0, errors: 0 },
  });
  const { stdout } = await runCli(['trials', 'job', '--regrade', '--workspace', root]);
  expect(stdout).toMatch(/scripted +1\/2 +50% ± 50% +9% to 91%/);

  const filtered = await cliFor(root, { env: model.env })('trial', '--tag', 'typo', '--model', 'scripted');
  expect(filtered.json.error.message).toContain('No task matches');
});
