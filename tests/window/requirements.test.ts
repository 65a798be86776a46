import { test } from 'vitest';
import { finish } from '#shared/job.ts';
import { mkdir, move, write } from '../support/engine.ts';
import { editorOf, expect, goToStage, openStudio, openTask } from '../support/studio.ts';
import { planted, SHOP } from '../validation/wording.ts';

const INSTRUCTION =
  'Read `orders.csv` first. Write the sum to `total.txt`. Move `team.md` to `old`. Delete the logs, and tell me why.';

test('requirements and checks highlight each other, and can be edited', async () => {
  const solution = [write('total.txt', '1219.75\n'), mkdir('old'), move('team.md', 'old/team.md')];
  const { api, root } = await planted(SHOP, INSTRUCTION, solution);
  const source = (await api.task.show({ id: 'job' })).files['verify.py'].text;
  const idle = source.replace(/^def check_/m, 'def check_idle() -> None:\n    """[R2]"""\n\n\n$&');
  await api.task.update({ id: 'job', files: [{ name: 'verify.py', text: idle }] });
  await finish(api.validation.run({ tasks: ['job'] }));

  const { page } = await openStudio({ workspace: root });
  await openTask(page, 'job');
  await goToStage(page, 'Verify');
  const row = (list, name) => page.getByRole('listbox', { name: list }).getByRole('option', { name });
  const mark = (list, name, label) => row(list, name).getByRole('img', { name: label });
  await expect(mark('Checks', 'idle', 'Caught no mutant')).toBeVisible();
  await expect(mark('Checks', 'total_txt', /Caught \d+ mutants/)).toBeVisible();

  await row('Requirements', 'R2').click();
  await expect(mark('Checks', 'total_txt', 'Is for R2')).toBeVisible();
  await expect(mark('Checks', 'moved', 'Is for')).toHaveCount(0);
  const inWords = page.getByRole('list', { name: 'Checks in words' });
  await expect(inWords.locator('[aria-current]')).toContainText(['R2: Write', 'R2: Write']);
  await page.getByRole('button', { name: 'verify.py' }).click();
  await expect(page.locator('.view-overlays [class*="_lines_"]').first()).toBeVisible();
  await editorOf(page, 'verify.py').getByText('check_idle').click();
  await expect(mark('Requirements', 'R2', 'Asks for')).toBeVisible();
  await row('Checks', 'moved').click();
  await expect(mark('Requirements', 'R3', 'Asks for')).toBeVisible();

  await row('Requirements', 'R3').click();
  await page.getByRole('button', { name: 'Edit R3' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'idle' }).click();
  await expect(mark('Checks', 'idle', 'Is for R3')).toBeVisible();
  await page.keyboard.press('Escape');

  await row('Requirements', 'R4').click();
  await page.getByRole('button', { name: 'Edit R4' }).click();
  await page.getByRole('menuitem', { name: 'Split' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'and' }).click();
  await row('Requirements', 'R5').click();
  await expect(mark('Requirements', 'R5', 'No check')).toBeVisible();
  await page.getByRole('button', { name: 'Edit R5' }).click();
  await page.getByRole('menuitemradio', { name: 'Guidance' }).click();
  await expect(mark('Requirements', 'R5', 'Guidance')).toBeVisible();
});
