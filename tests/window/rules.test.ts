import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { finish } from '#shared/job.ts';
import { mkdir, move, startWithTask, write } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { editorOf, expect, goToStage, openStudio, openTask } from '../support/studio.ts';

const DESK = { 'orders.txt': 'Acme 120.50\nBirch 40.25\n' };
const TOTALS = 'customer,total,remark\nAcme,120.50,prompt\nBirch,40.25,tardy\n';
const OUTPUT = "The solution's output";

async function openRules(solution, instruction = 'Write totals.csv.') {
  const { api, root, task } = await startWithTask(DESK, { solution, instruction });
  const { files } = await finish(api.verifier.draft({ task: 'job' }));
  await api.task.update({ id: 'job', files: Object.entries(files).map(([name, text]) => ({ name, text })) });
  const { page } = await openStudio({ workspace: root });
  await openTask(page, 'job');
  await goToStage(page, 'Verify');
  const button = (name) => page.getByRole('button', { name, exact: true });
  await button('Rules').click();
  const text = editorOf(page, OUTPUT);
  return {
    api,
    page,
    button,
    text,
    dialog: page.getByRole('dialog'),
    onDisk: (name) => readFileSync(join(task.path, name), 'utf8'),
    rule: (hasText) =>
      page.getByRole('list', { name: 'Rules in force' }).getByRole('listitem').filter({ hasText }),
    /** Puts the cursor in a line, counting both from 1. */
    async goTo(line, column) {
      await text.click();
      await page.keyboard.press('ControlOrMeta+Home');
      for (let at = 1; at < line; at++) await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Home');
      for (let at = 1; at < column; at++) await page.keyboard.press('ArrowRight');
    },
    async verdicts(...attempts) {
      const { results } = await finish(api.verifier.run({ task: 'job', attempts }));
      return results.map(({ verdict }) => verdict);
    },
  };
}

describe('the rule editor', () => {
  test('sets, changes and removes a rule on a column, and the verifier follows', async () => {
    const { page, button, text, dialog, rule, goTo, verdicts } = await openRules([
      write('totals.csv', TOTALS),
    ]);
    const withTotal = (total) => [write('totals.csv', TOTALS.replace('40.25', total))];
    await expect(page.getByText('Compared as: CSV')).toBeVisible();

    await goTo(2, 7);
    await page.keyboard.press('Enter');
    await expect(dialog.locator('mark')).toHaveText('120.50');
    await dialog.getByRole('radio', { name: 'A number' }).check();
    await dialog.getByRole('checkbox', { name: 'whole column' }).check();
    await button('Set rule').click();
    await expect(dialog).toContainText('Say how far off it may be');
    await dialog.getByLabel('Tolerance, either way').fill('0.5');
    await page.keyboard.press('Enter');
    await expect(rule('A number, within 0.5')).toContainText(/total.*Set by you/);
    await expect(text).toContainText(/120\.50\s*±\s0\.5/);
    expect(await verdicts(withTotal('40.5'), withTotal('42'))).toEqual(['pass', 'fail']);

    await rule('within 0.5').getByRole('button', { name: 'Change' }).click();
    await expect(dialog).toContainText('What must the column "total" be?');
    await dialog.getByLabel('Tolerance, either way').fill('2');
    await button('Set rule').click();
    await expect(rule('Set by you')).toHaveText([/within 2/]);
    expect(await verdicts(withTotal('42'))).toEqual(['pass']);

    await rule('within 2').getByRole('button', { name: 'Remove' }).click();
    await expect(rule('Set by you')).toHaveCount(0);
    expect(await verdicts(withTotal('40.5'))).toEqual(['fail']);
  });

  test('works from the keyboard alone, and keeps the dialog when a rule is refused', async () => {
    const { page, button, dialog, rule, goTo, verdicts } = await openRules([write('totals.csv', TOTALS)]);
    await expect(button('In words')).toBeFocused();
    await goTo(2, 14);
    await page.keyboard.press('Enter');
    await expect(dialog.getByRole('radio', { name: 'Free' })).toBeFocused();
    await page.keyboard.press('ArrowUp');
    await page.keyboard.press('Tab');
    await page.keyboard.type('(prompt');
    await page.keyboard.press('Enter');
    await expect(dialog.getByRole('alert')).toBeVisible();
    await page.keyboard.type('|early)');
    await page.keyboard.press('Enter');
    await expect(rule('Matches (prompt|early)')).toBeVisible();
    await expect(page.getByRole('textbox', { name: OUTPUT })).toBeFocused();
    const remarked = (remark) => [write('totals.csv', TOTALS.replace('prompt', remark))];
    expect(await verdicts(remarked('early'), remarked('late'))).toEqual(['pass', 'fail']);
  });

  test('overrules what the instruction proposed', async () => {
    const { button, dialog, rule, verdicts } = await openRules(
      [write('names.txt', 'Acme\nBirch\n')],
      'List the customers in names.txt, in any order.',
    );
    await expect(rule('From the instruction')).toContainText('In any order');
    await rule('From the instruction').getByRole('button', { name: 'Change' }).click();
    await dialog.getByRole('radio', { name: 'Exact' }).check();
    await button('Set rule').click();
    await expect(rule('Set by you')).toContainText('Exact');
    expect(await verdicts([write('names.txt', 'Birch\nAcme\n')])).toEqual(['fail']);
  });

  test('finds one of 150 outputs, and shares a rule among like files', async () => {
    const cards = (colour) =>
      Array.from({ length: 149 }, (_, n) => write(`cards/${n}.txt`, `Seat: ${n}\nColour: ${colour}\n`));
    const attempt = (colour) => [mkdir('cards'), ...cards(colour), { answer: '149' }];
    const { page, button, text, dialog, rule, goTo, verdicts } = await openRules(
      attempt('red'),
      'Make the cards.',
    );
    const choose = async (name) => {
      await page.getByRole('combobox', { name: 'Output' }).fill(name);
      await page.getByRole('option', { name }).click();
    };
    await choose('cards/77.txt');
    await expect(text).toContainText(/Seat:\s77/);
    await goTo(2, 10);
    await button('Add a rule').click();
    await dialog.getByRole('radio', { name: 'One of several' }).check();
    await dialog.getByLabel('Values that pass').fill('red\nblue');
    await dialog.getByRole('checkbox', { name: '148 other files' }).check();
    await button('Set rule').click();
    await expect(dialog).toBeHidden();
    await button('Next output').click();
    await rule('One of “red”, “blue”').getByRole('button', { name: 'Change' }).click();
    await expect(dialog.getByRole('checkbox', { name: '148 other files' })).toBeChecked();
    await page.keyboard.press('Escape');
    expect(await verdicts(attempt('blue'), attempt('green'))).toEqual(['pass', 'fail']);

    await choose('Final answer');
    await expect(text).toContainText('149');
  });

  test('leads from a sentence with one wording to a format, or to a rule on its figures', async () => {
    const prose =
      'Acme was our best customer this month, and they paid 120.50 well before it was due. Birch was late again, although they did settle in the end.\n';
    const { api, page, button, dialog, rule, goTo, verdicts, onDisk } = await openRules(
      [write('summary.md', prose)],
      'Write summary.md.',
    );
    const nextStep = page.getByRole('region', { name: 'Next step' });
    await button('In words').click();
    await button('Validate').click();
    await expect(nextStep).toContainText('passes only in your own words');
    const { report } = await api.task.show({ id: 'job' });
    expect(report.gates.find(({ name }) => name === 'accepts-valid')).toMatchObject({
      status: 'warn',
      faults: [{ cause: 'one-wording', place: 'wrote_summary_md' }],
    });
    const { notes } = await finish(
      api.exchange.export({ tasks: ['job'], format: 'bundle', out: folderWith() }),
    );
    expect(notes).toContainEqual(expect.stringContaining("only in the solution's own words"));
    await button('Set a rule').click();
    const advice = page.getByRole('note', { name: 'Advice' });
    const format = await advice.locator('pre').textContent();
    await button('Add to the instruction').click();
    await expect.poll(() => onDisk('description.md')).toBe(`Write summary.md.\n\n${format.trim()}\n`);
    await expect(button('Add to the instruction')).toBeHidden();
    const revisions = await api.task.revisions({ id: 'job' });
    expect(revisions.at(-1).reason).toBe('Added an output format to the instruction');

    await goTo(1, 1);
    await page.keyboard.press('ControlOrMeta+A');
    await button('Add a rule').click();
    await expect(dialog.getByLabel('Items, one a line')).toHaveValue('120.50');
    await button('Set rule').click();
    await expect(rule('Set by you')).toContainText('Mentions “120.50”');
    const paid = (sum) => [write('summary.md', `Acme paid ${sum} early.\n`)];
    expect(await verdicts(paid('120.50'), paid('99'))).toEqual(['pass', 'fail']);
    expect(onDisk('verify.py')).not.toContain('own wording');
  });

  test('says so when the solution writes nothing', async () => {
    const { page } = await openRules([move('orders.txt', 'done.txt')]);
    await expect(page.getByText('Nothing to set a rule on')).toBeVisible();
  });
});
