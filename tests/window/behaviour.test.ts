import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { createTask } from '../support/behaviour.ts';
import { lacksPostgres, startWithDatabase } from '../support/postgres.ts';
import { expect, goToStage, openStudio, openTask } from '../support/studio.ts';

describe.skipIf(lacksPostgres())('the Behaviour panel', () => {
  test('shows proposals, and keeps a statement that was tried as a role', async () => {
    const { api, root } = await startWithDatabase();
    await createTask(api, {
      instruction: 'Write answer().',
      solution: 'CREATE FUNCTION answer() RETURNS int RETURN 42',
    });
    const task = await api.task.update({ id: 'job', files: [{ name: 'verify.py', text: 'pass\n' }] });
    const { page } = await openStudio({ workspace: root });
    const button = (name) => page.getByRole('button', { name, exact: true });
    await openTask(page, 'job');
    await goToStage(page, 'Verify');
    await button('Behaviour').click();
    await expect(page.getByRole('region', { name: 'calls of answer' })).toContainText('Gives 42');

    await button('Record').click();
    await page.getByRole('textbox', { name: 'SQL' }).fill('SELECT name FROM customers WHERE id < 3');
    await page.getByPlaceholder('The superuser').fill('clerk');
    await page.keyboard.press('Tab');
    await button('Try').click();
    await expect(page.getByRole('status', { name: 'What it gave' })).toContainText('Customer 2');
    await button('Keep').click();
    await expect(page.getByRole('region', { name: 'statements as clerk' })).toContainText('2 rows');
    expect(readFileSync(join(task.path, 'behaviours.yaml'), 'utf8')).toContain('role: clerk');
  });
});
