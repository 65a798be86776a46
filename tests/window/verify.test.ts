import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { mkdir, move, startWithTask, write } from '../support/engine.ts';
import { editorOf, expect, fillEditor, goToStage, openStudio, openTask } from '../support/studio.ts';

const DESK = { 'inbox/a.txt': 'paid\n', 'notes.txt': 'keep\n' };
const SOLUTION = [mkdir('paid'), move('inbox/a.txt', 'paid/a.txt'), write('summary.md', 'Total: 12\n')];

/** In MCPMark's manner: it names no checks. */
const UNNAMED = `import os, sys

found = os.path.exists(os.environ["FILESYSTEM_TEST_DIR"] + "/summary.md")
print("The summary is there." if found else "No summary.")
sys.exit(0 if found else 1)
`;

async function openVerify(options) {
  const { api, root, task } = await startWithTask(DESK, options);
  const { page } = await openStudio({ workspace: root });
  await openTask(page, 'job');
  await goToStage(page, 'Verify');
  return {
    api,
    page,
    onDisk: (name = 'verify.py') => readFileSync(join(task.path, name), 'utf8'),
    button: (name) => page.getByRole('button', { name, exact: true }),
    verdict: (name) => page.getByRole('status', { name }),
    check: (name) => page.getByRole('listbox', { name: 'Checks' }).getByRole('option', { name }),
    line: (text) => editorOf(page, 'verify.py').locator('.view-line', { hasText: text }),
    messages: page.locator('.view-zones'),
    errors: page.locator('.squiggly-error'),
    nextStep: page.getByRole('region', { name: 'Next step' }),
  };
}

describe('the Verify stage', () => {
  test('drafts, shows both results at each check, goes stale, and validates', async () => {
    const { page, button, verdict, check, line, messages, nextStep } = await openVerify({
      solution: SOLUTION,
    });
    await expect(button('Ask the agent')).toBeVisible();
    await button('Draft from solution').click();
    await expect(verdict('Untouched')).toContainText('fail as it should');
    await expect(verdict('Solved')).toContainText('pass as it should');

    await check('wrote_summary_md Untouched: fail Solved: pass').click();
    const inWords = page.getByRole('list', { name: 'Checks in words' }).locator('[aria-current]');
    await expect(inWords).toContainText(
      /^wrote summary md The new file is right[^[]*Untouched: expected a file/,
    );
    await button('verify.py').click();
    await expect(button('In words')).toBeFocused();
    await check('wrote_summary_md').click();
    await expect(line('check_wrote_summary_md')).toContainText(/untouched:\sfail\s*solved:\spass/);
    await expect(messages).toContainText("Untouched expected a file at 'summary.md', found nothing");
    await expect(page.locator('.glyph-margin-widgets .codicon-close').first()).toBeVisible();

    // The click put the cursor at the check, whose results follow it down.
    await page.keyboard.press('Enter');
    await expect(page.getByText('Stale', { exact: true })).toBeVisible();
    await expect(line('check_wrote_summary_md')).toContainText(/solved:\spass/);
    await expect(nextStep).toContainText('Run the verifier again');
    await button('Weigh the checks…').click();
    await page.getByRole('dialog').getByRole('textbox', { name: 'wrote_summary_md' }).fill('3');
    await button('Save').click();
    await expect(check('wrote_summary_md')).toContainText('+3');
    await expect(page.getByRole('dialog')).toBeHidden();
    await page.keyboard.press('F5');
    await expect(nextStep).toContainText('Now validate');
    await expect(verdict('Untouched')).toContainText('score 0.00');

    // Once the task is valid, its report stands in for a run that is out of date.
    await button('Weigh the checks…').click();
    await button('Remove weights').click();
    await expect(page.getByText('Stale', { exact: true })).toBeVisible();
    await expect(page.getByRole('dialog')).toBeHidden();
    await page.getByRole('option', { name: 'expected.json' }).click();
    await expect(editorOf(page, 'expected.json')).toContainText('changed_paths');
    await page.keyboard.press('F6');
    await expect(page.getByRole('option', { name: 'solution-passes: pass' })).toBeVisible();
    await expect(nextStep).toContainText('ready to export');
    await expect(page.getByText('Stale', { exact: true })).toBeHidden();
    await expect(verdict('Untouched')).toContainText('fail as it should');
    await expect(check('wrote_summary_md Solved: pass')).toBeVisible();
  });

  test('serves a verifier with no named checks, shows a crash at its line, and stops a run', async () => {
    const studio = await openVerify({ solution: SOLUTION, verifier: UNNAMED });
    const { page, button, verdict, check, line, messages, errors } = studio;
    await button('Run').click();
    await expect(verdict('Solved')).toContainText('pass');
    await expect(page.getByText('This verifier names no checks')).toBeVisible();
    await expect(page.getByRole('region', { name: 'Output on the untouched state' })).toContainText(
      'No summary.',
    );

    await fillEditor(page, 'verify.py', 'import os\n\nprint("PASS first")\nprint(missing)\n');
    await expect(errors).toHaveCount(1);
    await page.keyboard.press('F5');
    await expect(verdict('Untouched')).toContainText('error');
    await expect(line('print(missing)')).toContainText(/solved:\serror/);
    await expect(messages).toContainText("NameError: name 'missing' is not defined");
    await expect(check('first Untouched: pass Solved: pass')).toBeVisible();
    await expect(button('Repair with the agent')).toBeVisible();

    await fillEditor(page, 'verify.py', 'import time\n\ntime.sleep(600)\n');
    await expect(errors).toHaveCount(0);
    await page.keyboard.press('F5');
    await button('Stop').click();
    await expect(button('Run')).toBeVisible();
    await expect(page.getByText('Stale', { exact: true })).toBeVisible();
  });

  test('shows a diff before a draft replaces a verifier, and keeps the old one', async () => {
    const { api, page, button, verdict, onDisk } = await openVerify({
      solution: SOLUTION,
      verifier: UNNAMED,
    });
    await fillEditor(page, 'verify.py', `${UNNAMED}# Mine.\n`);
    await button('Draft from solution').click();
    await expect(page.getByRole('dialog').locator('.line-insert').first()).toBeVisible();
    await button('Cancel').click();
    expect(onDisk()).toContain('# Mine.');

    await button('Draft from solution').click();
    await button('Replace').click();
    await expect.poll(onDisk).toContain('def check_nothing_else_changed');
    await expect(verdict('Solved')).toContainText('pass');
    const kept = (await api.task.revisions({ id: 'job' })).at(-2);
    await api.task.restore({ id: 'job', revision: kept.id, scope: 'everything' });
    expect(onDisk()).toContain('# Mine.');
  });

  test('starts blank with no solution, and snippets bring the helpers that they need', async () => {
    const { page, button, verdict, check, onDisk, nextStep } = await openVerify();
    await expect(button('Draft from solution')).toBeDisabled();
    await button('Start blank').click();

    await button('Insert').click();
    await page.getByRole('menuitem', { name: 'A folder holds exactly these names' }).click();
    for (const text of ['inbox_is_kept', 'inbox', 'a.txt']) {
      await page.keyboard.insertText(text);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Escape');

    await check('file_text').click();
    await page.keyboard.press('ArrowUp');
    await page.keyboard.type('check_table');
    await expect(page.locator('.suggest-widget')).toContainText('check_table_rows');
    await page.keyboard.press('Enter');
    await page.keyboard.press('F5');

    await expect(verdict('Solved')).toContainText('no solution');
    await expect(check('table_rows Untouched: fail')).toBeVisible();
    await expect(check('inbox_is_kept').getByRole('img').first()).toHaveAttribute(
      'title',
      /found \['a\.txt'\]/,
    );
    expect(onDisk().match(/^(import csv|def read_csv|def names_in|def expect_equal)\b/gm)).toHaveLength(4);
    await expect(nextStep).toContainText('Record a solution');
  });
});
