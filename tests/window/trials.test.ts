import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { addLiveState, rates } from '../grading/support.ts';
import { startWithTask, write } from '../support/engine.ts';
import { stalls, startScriptedModel } from '../support/scripted-model.ts';
import { expect, goToStage, openStudio, openTask } from '../support/studio.ts';
import { INSTRUCTION, look, verifierFor, writes } from '../trials/support.ts';

/** The turns of trials that write these totals, in whichever order they run. */
function solvers(...totals) {
  const turn = (request) => {
    const done = request.messages.filter(({ role }) => role === 'tool').length;
    if (done === 0) return look;
    return done === 1 ? writes(totals.shift())(request) : 'I wrote the **total**.';
  };
  return Array(3 * totals.length).fill(turn);
}

async function openTrials(turns, env = {}) {
  const model = await startScriptedModel(turns);
  const { root, task, api } = await startWithTask(
    { 'numbers.txt': '1\n2\n' },
    { instruction: INSTRUCTION, solution: [write('total.txt', '3')], verifier: verifierFor('"3"') },
  );
  const { page } = await openStudio({ workspace: root, env: { ...model.env, ...env } });
  await openTask(page, 'job');
  await goToStage(page, 'Trials');
  const region = (name) => page.getByRole('region', { name, exact: true });
  return {
    page,
    model,
    api,
    region,
    fileAt: (name) => join(task.path, name),
    rows: page.getByRole('listbox', { name: 'Trials' }).getByRole('option'),
    press: (name, within = page) => within.getByRole('button', { name, exact: true }).click(),
  };
}

describe('the Trials stage', () => {
  test('scores a run, compares, labels and keeps trials, and regrades them', async () => {
    const { page, model, api, region, fileAt, rows, press } = await openTrials(
      solvers('3', 'three', 'three', 'three'),
      // The same user, who has confirmed the live server by capturing it.
      { TASKWRIGHT_CONFIG_DIR: process.env.TASKWRIGHT_CONFIG_DIR },
    );
    await expect(page.getByRole('button', { name: 'Run 4 trials' })).toBeEnabled();
    await page.keyboard.press('F5');
    const scores = region('Scores by model');
    await expect(scores).toContainText('1 of 4 passed. On average: 3 turns · 2 tool calls · 3.2K tokens');
    await expect(scores.getByRole('cell').first()).toHaveText('25% ± 43');
    await expect(scores).toContainText('could be anywhere from 5% to 70%');

    model.script(...Array(3).fill(JSON.stringify({ mode: 'semantic-error', reason: 'It wrote a word.' })));
    await press('Label the rest with the model');
    await expect(region('Failures')).toContainText('3 model-labelled');

    await press('Look at the end state');
    await expect(region('Changes')).toHaveText([/three/, /three/]);
    await press('Side by side');
    await expect(region('Checks')).toContainText('expected another total, found three');
    await expect(region('Calls').getByRole('article', { name: 'write_file' })).toBeVisible();
    await expect(region('Answer').locator('strong')).toHaveText('total');
    await page.getByRole('combobox', { name: 'Why it failed' }).click();
    await page.getByRole('option', { name: 'Misread a result' }).click();
    await expect(rows.filter({ hasText: 'Misread a result' })).toHaveCount(1);
    await expect(page.getByRole('textbox', { name: 'Reason' })).toBeVisible();

    const solution = () => readFileSync(fileAt('solution.yaml'), 'utf8');
    const recorded = solution();
    await press('Keep as the solution');
    await expect.poll(solution).toContain('three');
    await press('Undo');
    await expect.poll(solution).toBe(recorded);
    await press('Keep as a valid example');
    await expect
      .poll(async () => (await api.task.show({ id: 'job' })).examples)
      .toMatchObject([{ label: 'valid' }]);

    // A failure is set beside a pass.
    await press('Side by side');
    await expect(region('Checks')).toHaveText([/found three/, /1 check passed/]);
    await press('Pass 1');
    await expect(rows).toHaveCount(1);

    const asked = model.requests.length;
    writeFileSync(fileAt('verify.py'), 'import time\ntime.sleep(600)\n');
    await expect(page.getByText('Regrading past trials')).toBeVisible();
    await press('Stop');
    await expect(page.getByText('An earlier verifier graded 4 trials.')).toBeVisible();
    writeFileSync(fileAt('verify.py'), verifierFor('"3" or found == "three"'));
    await expect(page.getByText('Regraded 4 trials with the new verifier: 3 flipped to pass.')).toBeVisible();
    await press('Show flipped');
    await expect(rows).toHaveText(Array(3).fill(/was fail/));
    expect(model.requests).toHaveLength(asked);

    await press('Evolve the task');
    await page.getByRole('tab', { name: 'Preview' }).click();
    await expect(page.getByRole('note').first()).toContainText('left out of exports');

    await (await addLiveState(api))('docks', 'hard');
    await press('Tasks', page.getByRole('navigation').first());
    await openTask(page, 'docks');
    await goToStage(page, 'Verify');
    await press('Model judge…');
    await press('Save');
    await expect(region('Model judge')).toContainText('scripted');
    await goToStage(page, 'Trials');
    model.script('It is the pier.', rates(2), rates(1));
    await page.getByLabel('Runs of each').fill('1');
    await press('Run 1 trial');
    await expect(
      page.getByRole('row', { name: 'scripted hard 1 0% 0.25 0.00 50 0.0 judged by scripted' }),
    ).toBeVisible();
  });

  test('goes on out of sight, stops and resumes, asks for trust, and charts each wording', async () => {
    const { page, model, region, fileAt, rows, press } = await openTrials([stalls('Let me see')], {
      OPENAI_MODEL: '',
      TASKWRIGHT_CONFINEMENT: 'none',
    });
    await expect(page.getByText('taskwright mcp --solve job')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Run trials' })).toBeDisabled();
    await page.getByRole('combobox', { name: 'Models' }).fill('scripted');
    await page.keyboard.press('Enter');
    await page.getByLabel('Runs of each').fill('1');
    await press('Run 1 trial');
    await press('Trust and run');
    await expect.poll(() => model.requests.length).toBe(1);

    await goToStage(page, 'Export');
    await goToStage(page, 'Trials');
    await expect(rows.getByLabel('Running')).toBeVisible();
    await press('Stop');
    await expect(page.getByText('stopped with 1 trial left')).toBeVisible();
    model.script(...solvers('3'));
    await press('Resume');
    await expect(region('Scores by model')).toContainText('1 of 1 passed');

    // Unconfined, a verifier that came from elsewhere regrades only on request.
    writeFileSync(fileAt('verify.py'), verifierFor('str(3)'));
    await expect(page.getByText('code is not yours')).toBeVisible();
    await press('Regrade');
    await press('Trust and run');
    await expect(page.getByText('no verdict changed')).toBeVisible();

    writeFileSync(fileAt('description.md'), 'Add it up.');
    await expect(region('Next step')).toContainText('The instruction or the state has changed');
    model.script(...solvers('4'));
    await press('Run 1 trial');
    await expect(region('Difficulty').getByRole('img')).toHaveAccessibleName(/1 of 1 passed.*0 of 1 passed/);
    await expect(rows).toHaveAccessibleName(/^fail/);
    await region('Difficulty').getByRole('button').first().click();
    await expect(rows).toHaveAccessibleName(/^pass/);
  });
});
