import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { finish } from '#shared/job.ts';
import { startWithTask, write } from '../support/engine.ts';
import { editorOf, expect, fillEditor, goToStage, openStudio, openTask } from '../support/studio.ts';

const DESK = { 'bills.txt': 'flour 5\neggs 7\n', 'notes.txt': 'keep\n' };
const INSTRUCTION = 'Add up `bills.txt`, and write the sum to `summary.md` as `Total: N`.';
const SOLUTION = [write('summary.md', 'Total: 12\n')];

/** It looks for the file, and at nothing else. */
const LAX = `import os
import sys

found = os.path.isfile(os.path.join(os.environ["FILESYSTEM_TEST_DIR"], "summary.md"))
print("PASS summary_exists" if found else "FAIL summary_exists: expected summary.md, found nothing")
sys.exit(0 if found else 1)
`;

async function openLax({ env, stage = 'Verify' } = {}) {
  const options = { instruction: INSTRUCTION, solution: SOLUTION, verifier: LAX };
  const { api, root, task } = await startWithTask(DESK, options);
  await finish(api.validation.run({ tasks: ['job'] }));
  const file = (name) => join(task.path, name);
  const { page } = await openStudio({ workspace: root, env });
  await openTask(page, 'job');
  await goToStage(page, stage);
  const status = page.getByRole('status', { name: 'Validation' });
  const button = (name) => page.getByRole('button', { name, exact: true });
  return {
    api,
    page,
    file,
    status,
    button,
    tab: (name) => page.getByRole('tab', { name }).click(),
    nextStep: page.getByRole('region', { name: 'Next step' }),
    /** Acts, and waits for the next report. A busy machine can be slow enough to turn reruns off. */
    async andRevalidate(act) {
      const before = (await api.task.show({ id: 'job' })).report.digest;
      await act();
      await expect(async () => {
        if (await status.getByText('Stale').isVisible()) await page.keyboard.press('F6');
        const { digest, report } = await api.task.show({ id: 'job' });
        expect([digest !== before, report.digest]).toEqual([true, digest]);
      }).toPass({ timeout: 60_000 });
      await expect(status).toContainText('gates passed');
    },
  };
}

/** How long the last validation took decides whether the next starts by itself. */
function setDuration(file, durationMs) {
  const report = JSON.parse(readFileSync(file('report.json'), 'utf8'));
  writeFileSync(file('report.json'), JSON.stringify({ ...report, durationMs }));
}

describe('survivors in the window', () => {
  test('a lax verifier becomes valid by a waiver, a valid example and added checks', async () => {
    const { api, page, button, tab, nextStep, file, andRevalidate } = await openLax();
    const groups = page.getByRole('listbox', { name: 'Survivors' }).getByRole('option');
    const group = page.getByRole('region', { name: 'Group of survivors' });
    const give = async (action, reason) => {
      await button(action).click();
      await page.getByRole('dialog').getByRole('textbox').fill(reason);
      await page.keyboard.press('Enter');
    };
    await expect(page.getByRole('listbox', { name: 'Gates' }).getByRole('option')).toHaveCount(9);
    await expect(page.getByRole('option', { name: 'rejects-wrong: fail' })).toBeVisible();
    await button('Show survivors').click();

    await groups.filter({ hasText: /unrelated file is emptied/ }).click();
    await expect(group.locator('del').first()).toBeVisible();
    const first = await group.getByRole('figure').textContent();
    await button('Next').click();
    await expect(group.getByRole('figure')).toContainText('2 of 2');
    await button('Previous').click();
    await expect(group.getByRole('figure')).toHaveText(first);

    await andRevalidate(() => give('Waive…', 'Nobody reads these.'));
    await expect(group).toContainText('Nobody reads these.');
    await andRevalidate(() => button('Take back').click());
    expect(existsSync(file('waivers.yaml'))).toBe(false);
    await andRevalidate(() => give('Waive…', 'Nobody reads these.'));

    await groups.filter({ hasText: /stray/i }).first().click();
    await andRevalidate(() => give('Keep as valid…', 'Scratch files are fine'));

    await groups.first().click();
    await button('Add a check').click();
    await page.getByRole('alert').filter({ hasText: 'Added' }).getByRole('button', { name: 'Undo' }).click();
    await expect.poll(() => readFileSync(file('verify.py'), 'utf8')).toBe(LAX);
    expect(existsSync(file('added_checks.py'))).toBe(false);

    while ((await api.task.show({ id: 'job' })).status !== 'valid') {
      await groups.first().click();
      await andRevalidate(() => button('Add a check').click());
    }
    await expect(nextStep).toContainText('ready to export');
    expect(readFileSync(file('verify.py'), 'utf8')).toContain('summary_exists');
    const revisions = await api.task.revisions({ id: 'job' });
    expect(revisions.at(-1).reason).toContain('Added a check');

    await tab('Examples');
    await expect(page.getByRole('listitem', { name: 'Scratch files are fine' })).toContainText('Accepted');
    await tab('Mutants');
    await page.getByRole('button', { name: /^Rejected \d+/ }).click();
    await page.getByRole('listbox', { name: 'Mutants' }).getByRole('option').first().click();
    await expect(page.getByText(/Caught by \w+/)).toBeVisible();
  }, 240_000);

  test('a sandbox is saved as an example, which can be opened, relabelled and removed', async () => {
    const { page, button, tab, file, andRevalidate } = await openLax({ stage: 'Explore' });
    const row = page.getByRole('listitem', { name: 'Only talks' });
    await andRevalidate(async () => {
      await button('Save as').click();
      await page.getByRole('menuitem', { name: 'Example…' }).click();
      await page.getByRole('textbox', { name: 'Note' }).fill('Only talks');
      await page.getByRole('textbox', { name: 'Final answer' }).fill('It is 12.');
      await button('Save example').click();
      await goToStage(page, 'Verify');
    });
    await tab('Examples');
    await expect(row).toContainText('Rejected, as it should be.');
    await button('Only talks').click();
    await expect(editorOf(page, 'examples/only-talks.yaml')).toContainText(/It\sis\s12/);

    await andRevalidate(() => row.getByText('valid', { exact: true }).click());
    await expect(row).not.toContainText('as it should be');
    await expect(page.getByRole('tab', { name: 'Examples' })).toHaveAttribute('aria-selected', 'true');

    await button('Remove').click();
    await expect(page.getByText('No examples yet')).toBeVisible();
    await button('Undo').click();
    await expect(row).toBeVisible();
    expect(readFileSync(file('examples/only-talks.yaml'), 'utf8')).toContain('label: valid');
  });

  test('a quick validation reruns, overtaking one that hangs, and a slow one waits to be asked', async () => {
    const { page, file, status, nextStep } = await openLax();
    setDuration(file, 900);
    await fillEditor(page, 'verify.py', 'import time\n\ntime.sleep(600)\n');
    await expect(status).toContainText('Validating');
    await expect.poll(() => readFileSync(file('verify.py'), 'utf8')).toContain('sleep');
    await fillEditor(page, 'verify.py', 'print("PASS anything")\n');
    await expect(page.getByRole('option', { name: 'untouched-fails: fail' })).toBeVisible();
    await expect(page.getByRole('textbox', { name: 'verify.py' })).toBeFocused();

    setDuration(file, 40_000);
    await fillEditor(page, 'verify.py', LAX);
    await expect(nextStep).toContainText('takes 40.0 s, so it runs only on request');
    await page.keyboard.press('F6');
    await expect(page.getByRole('option', { name: 'untouched-fails: pass' })).toBeVisible();
  });

  test("without confinement, someone else's code runs only after a confirmation", async () => {
    const { page, button, file, nextStep } = await openLax({ env: { TASKWRIGHT_CONFINEMENT: 'none' } });
    const ran = file('../../ran');
    const dialog = page.getByRole('dialog', { name: 'Run this code without confinement?' });
    setDuration(file, 900);
    writeFileSync(file('verify.py'), `open(${JSON.stringify(ran)}, "w").close()\n${LAX}`);
    await expect(nextStep).toContainText('Its code is not yours');
    await expect(dialog).toHaveCount(0);

    await button('Run').click();
    await expect(dialog).toContainText('summary_exists');
    await button('Cancel').click();
    await expect(button('Run')).toBeVisible();
    expect(existsSync(ran)).toBe(false);

    await button('Run').click();
    await button('Trust and run').click();
    await expect(page.getByRole('status', { name: 'Solved' })).toContainText('pass as it should');
    expect(existsSync(ran)).toBe(true);

    await button('No confinement').click();
    const allow = page.getByRole('switch', { name: 'Let the agent run Python' });
    await allow.click();
    await expect(allow).toBeChecked();
  });
});
