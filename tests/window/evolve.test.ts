import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { move, startWithTask, write } from '../support/engine.ts';
import { calls, startScriptedModel } from '../support/scripted-model.ts';
import { editorOf, expect, fillEditor, goToStage, openStudio, openTask } from '../support/studio.ts';

async function openEvolve() {
  const { api, root, task } = await startWithTask({ 'a.txt': 'a' }, { instruction: 'Do the job.' });
  const studio = await openStudio({ workspace: root });
  await openTask(studio.page, 'job');
  await goToStage(studio.page, 'Evolve');
  const editor = editorOf(studio.page, 'Instruction');
  await expect(editor).toHaveText('Do the job.');
  const file = join(task.path, 'description.md');
  return { ...studio, api, task, editor, file, onDisk: () => readFileSync(file, 'utf8') };
}

/** Types while the page's messages are held back, so that `meanwhile` comes before the text is saved. */
async function typeAndRace(page, text, meanwhile) {
  await editorOf(page, 'Instruction').click();
  await page.keyboard.press('ControlOrMeta+End');
  const hold = await page.evaluateHandle(() => {
    const { send } = WebSocket.prototype;
    const held = [];
    WebSocket.prototype.send = function (message) {
      held.push(() => send.call(this, message));
    };
    return () => {
      WebSocket.prototype.send = send;
      for (const sendHeld of held) sendHeld();
    };
  });
  await page.keyboard.type(text);
  await meanwhile();
  await hold.evaluate((release) => release());
}

describe('the Evolve stage', () => {
  test('keeps, compares and restores revisions', async () => {
    const { page, api, editor, onDisk } = await openEvolve();
    const revisions = page.getByRole('listbox', { name: 'Revisions' }).getByRole('option');

    await page.getByRole('button', { name: 'Add distractors' }).click();
    await page.getByRole('region', { name: 'Add distractors' }).getByRole('checkbox').first().check();
    await expect(page.getByLabel('Reason for the revision')).toHaveValue('Add distractors');
    await page.getByLabel('Reason for the revision').fill('Asks for a total');
    await page.getByRole('tab', { name: 'Preview' }).click();
    await fillEditor(page, 'Instruction', 'Do the job, and give the **total**.');
    await expect(page.getByRole('tabpanel', { name: 'Preview' }).locator('strong')).toHaveText('total');
    await page.keyboard.press('ControlOrMeta+S');
    await expect(revisions.nth(1)).toContainText('Asks for a total');

    // The keys work from inside the editor, and leaving the stage keeps the text.
    await page.keyboard.type(' In euros.');
    await page.keyboard.press('ControlOrMeta+6');
    await expect(page.getByRole('region', { name: 'Gates' })).toBeVisible();
    await goToStage(page, 'Evolve');
    await expect(revisions.nth(1)).toContainText('Edited the instruction');
    await revisions.nth(1).click();
    await expect(page.locator('.monaco-diff-editor .line-insert').first()).toBeVisible();

    await revisions.last().click();
    await api.task.update({ id: 'job', files: [{ name: 'verify.py', text: '# later' }] });
    await page.getByText('Changes since').click();
    await expect(page.getByText('Other parts that changed: verify.py (new)')).toBeVisible();
    await api.task.update({ id: 'job', files: [{ name: 'verify.py', text: null }] });
    await page.getByRole('button', { name: 'Restore' }).click();
    await page.getByRole('menuitem', { name: 'The instruction' }).click();
    await expect(editor).toHaveText('Do the job.');
    expect(onDisk()).toBe('Do the job.');
    expect((await api.task.revisions({ id: 'job' })).map(({ instruction }) => instruction)).toEqual([
      'Do the job.',
      'Do the job, and give the **total**.',
      'Do the job, and give the **total**. In euros.',
      'Do the job.',
    ]);
  });

  test('compares validated candidates for the chosen moves, and takes one', async () => {
    const instruction = 'Rename `a.txt` to `b.txt`.';
    const candidate = (name, change) => ({
      tool: 'propose',
      arguments: { move: name, reason: `Tries ${name}.`, verifier: { from_draft: true }, ...change },
    });
    const model = await startScriptedModel([
      calls(
        candidate('add-distractors', { state: { from: 'calls', calls: [write('a.old.txt', 'stale')] } }),
        candidate('widen-operations', {
          instruction: `${instruction} Write \`done\` to \`log.txt\`.`,
          solution: { from: 'calls', calls: [move('a.txt', 'b.txt'), write('log.txt', 'done')] },
        }),
      ),
      'Here are two.',
    ]);
    const { api, root, task } = await startWithTask(
      { 'a.txt': 'alpha' },
      { instruction, solution: [move('a.txt', 'b.txt')] },
    );
    const { page } = await openStudio({ workspace: root, env: model.env });
    const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();
    await openTask(page, 'job');
    await goToStage(page, 'Evolve');

    const choice = (title) => page.getByRole('checkbox', { name: `Have the agent try: ${title}` });
    for (const title of ['Add distractors', 'Widen', 'Enlarge']) await choice(title).check();
    await expect(choice('Make it easier')).toBeDisabled();
    await choice('Enlarge').uncheck();
    await page.getByLabel('Topic').fill('old copies');
    await expect(page.getByRole('button', { name: 'Try 2 moves' })).toHaveCount(2);
    await press('Try 2 moves', page.getByRole('group', { name: 'Suggestions' }));

    const candidates = page.getByRole('region', { name: 'Candidates' }).getByRole('article');
    const [distracting, wider] = [candidates.first(), candidates.last()];
    await expect(page.getByRole('log')).toContainText(
      /Add distractors · Widen.* · old copies.*Here are two/s,
    );
    await expect(distracting).toContainText(
      /by scripted.*stays as it is.*added a.old.txt.*1 call, as now.*1 change.*Valid/s,
    );
    await expect(wider).toContainText(
      /log.txt.*2 calls, from 1.*unchanged.*Valid.*Mutants (\d+) of \1 caught/s,
    );

    await press('Open', distracting);
    await page.getByRole('tab', { name: 'State: 1 change' }).click();
    await expect(page.getByRole('dialog')).toContainText('added a.old.txt');
    await press('Cancel');

    writeFileSync(join(task.path, 'description.md'), `Please: ${instruction}`);
    await expect(wider).toContainText(/Stale.*description.md changed/s);
    await press('Back to the instruction');
    await press('Show candidates');
    await press('Accept', distracting);
    await expect(page.getByRole('listbox', { name: 'Revisions' })).toContainText('Tries add-distractors.');
    expect((await api.task.show({ id: 'job' })).state.digest).not.toBe(task.state.digest);
  });

  test('shows an outside edit, as text and never as HTML', async () => {
    const { page, editor, file } = await openEvolve();
    writeFileSync(file, 'Use <b>bold</b> ![a chart](chart.png) [here](javascript:void(0)) 😀\r\nNext.');
    await expect(editor).toContainText('Next.');
    await page.getByRole('tab', { name: 'Preview' }).click();
    const preview = page.getByRole('tabpanel', { name: 'Preview' });
    await expect(preview).toContainText('Use <b>bold</b> Image: a chart here');
    await expect(preview.locator('b, img, a')).toHaveCount(0);
  });

  test('lets the expert choose when both sides have changed', async () => {
    const { page, editor, file, onDisk } = await openEvolve();
    await typeAndRace(page, ' Mine.', () => writeFileSync(file, 'Theirs.'));
    await expect(page.getByText('changed on disk')).toBeVisible();
    expect(onDisk()).toBe('Theirs.');

    // The unsaved text outlives its editor, and nothing runs until the conflict is settled.
    await page.getByRole('button', { name: 'All tasks' }).click();
    const dialog = page.getByRole('dialog', { name: 'description.md has two versions' });
    await expect(dialog).toContainText('Theirs.');
    await expect(dialog).toContainText('Mine.');
    await expect(dialog.getByRole('textbox', { name: 'description.md, after' })).toBeAttached();
    await dialog.getByRole('button', { name: 'Keep mine' }).click();
    await expect.poll(onDisk).toBe('Do the job. Mine.');

    await openTask(page, 'job');
    await goToStage(page, 'Evolve');
    await typeAndRace(page, ' More.', () => writeFileSync(file, 'Theirs again.'));
    await page.getByRole('button', { name: 'Compare and choose…' }).click();
    await dialog.getByRole('button', { name: 'Keep the one on disk' }).click();
    await expect(editor).toHaveText('Theirs again.');
    expect(onDisk()).toBe('Theirs again.');
  });

  test('holds on to typed text when the task is removed, and when the engine stops', async () => {
    const { page, task, stopEngine } = await openEvolve();
    await typeAndRace(page, ' Mine.', () => rmSync(task.path, { recursive: true }));
    await expect(page.getByText('This task cannot be opened')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Discard my text' })).toBeVisible();

    await stopEngine();
    await expect(page.getByText('The engine has stopped')).toBeVisible();
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.getByRole('button', { name: 'Copy my description.md' }).click();
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('Do the job. Mine.');
  });
});
