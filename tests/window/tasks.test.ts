import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { startWithTask } from '../support/engine.ts';
import { folderWith, writeFiles } from '../support/folders.ts';
import { expect, goToStage, openStudio, openTask } from '../support/studio.ts';

describe('tasks in the window', () => {
  test('a broken task is listed with its cause, and mends when its file does', async () => {
    const { api, root, task } = await startWithTask({ 'a.txt': 'a' });
    await api.task.create({ id: 'sound', state: { name: 'desk' } });
    const file = join(task.path, 'task.yaml');
    const whole = readFileSync(file);
    writeFileSync(file, 'title: "never closed');

    const { page } = await openStudio({ workspace: root });
    await expect(page.getByRole('option')).toHaveText([/task\.yaml.*Broken/s, /Sound.*Draft/s]);
    await openTask(page, 'job');
    const problem = page.getByRole('alert').filter({ hasText: "The task's files are in" });
    await expect(problem).toContainText('task.yaml');
    writeFileSync(file, whole);
    await expect(problem).toBeHidden();
  });

  test('a long list draws few rows, and is searched and opened from the keyboard', async () => {
    const { root } = await startWithTask({ 'a.txt': 'a' });
    writeFiles(
      root,
      Object.fromEntries(
        Array.from({ length: 300 }, (_, n) => [`tasks/bulk/item-${n}/description.md`, 'Do it.']),
      ),
    );
    const { page } = await openStudio({ workspace: root });
    await expect(page.getByRole('option').first()).toHaveAttribute('aria-setsize', '301');
    expect(await page.getByRole('option').count()).toBeLessThan(40);

    await page.keyboard.type('nothing like it');
    await expect(page.getByText('No task matches')).toBeVisible();
    await page.getByLabel('Search tasks').fill('BULK 299');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('heading', { name: 'Item 299' })).toBeVisible();
  });

  test('a new task takes its id from its title, and its details and state can be changed', async () => {
    const { api, root, capture } = await startWithTask({ 'a.txt': 'a' });
    const { page } = await openStudio({ workspace: root });
    await page.getByRole('button', { name: 'New task' }).click();
    const dialog = page.getByRole('dialog', { name: 'New task' });
    await dialog.getByLabel('Title').fill('Pay the März invoices');
    const id = dialog.getByLabel('Id', { exact: true });
    await expect(id).toHaveValue('pay-the-marz-invoices');

    // Escape closes only the dialog on top.
    await dialog.getByRole('button', { name: 'Capture…' }).click();
    await expect(page.getByRole('dialog')).toHaveCount(2);
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toHaveCount(1);

    for (const [bad, cause] of [
      ['../x', "cannot be a task's id"],
      ['job', 'already exists'],
    ]) {
      await id.fill(bad);
      await id.press('Enter');
      await expect(dialog).toContainText(cause);
    }
    await id.fill('finance/pay');
    await id.press('Enter');
    await expect(page.getByRole('navigation', { name: 'Stages' }).locator('[aria-current]')).toHaveText(
      'Explore',
    );

    await capture(folderWith({ 'a.txt': 'newer' }));
    await page.getByRole('button', { name: 'Task details' }).click();
    await page.getByRole('dialog').getByText('hard').click();
    await page.getByRole('combobox', { name: 'Version' }).click();
    await page.getByRole('option', { name: 'v2 (latest)' }).click();
    await page.getByPlaceholder('Add a tag').fill('csv');
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
    expect(await api.task.show({ id: 'finance/pay' })).toMatchObject({
      title: 'Pay the März invoices',
      difficulty: 'hard',
      tags: ['csv'],
      state: { name: 'desk', version: 2 },
    });

    await goToStage(page, 'Solve');
    await page.getByRole('button', { name: 'Write it' }).click();
    await expect(page.getByRole('textbox', { name: 'Instruction' })).toBeFocused();
  });
});
