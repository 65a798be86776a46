import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { startEngine } from '../support/engine.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { lacksPostgres, SHOP } from '../support/postgres.ts';
import { expect, fillEditor, goToStage, openStudio } from '../support/studio.ts';

const DUMP = `${SHOP}\nINSERT INTO visits SELECT 3, 'page ' || n FROM generate_series(1001, 1700) n;`;
const VOID = "UPDATE orders SET status = 'void' WHERE status = 'open' AND total < 50";

test.skipIf(lacksPostgres())('the whole job, on a database', async () => {
  const { root } = await startEngine();
  const { page } = await openStudio({ workspace: root });
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();
  const dialog = page.getByRole('dialog');
  const grid = (name) => page.getByRole('table', { name });
  const sandbox = page.getByRole('button', { name: /^Sandbox:/ });
  async function run(sql) {
    await fillEditor(page, 'SQL', sql);
    await page.keyboard.press('ControlOrMeta+Enter');
  }

  await press('States');
  await press('Capture a state');
  const source = dialog.getByLabel('Source', { exact: true });
  await source.fill('postgresql://ann:hunter2@db.invalid/sales');
  await expect(source).toHaveAttribute('type', 'password');
  await expect(dialog.getByRole('textbox', { name: 'Name' })).toHaveValue('sales');
  await dialog.getByText('Dump', { exact: true }).click();
  await expect(source).toHaveValue('');
  await source.fill(fileWith('shop.sql', DUMP));
  await press('Capture', dialog);

  await press('visits', page.getByRole('application', { name: 'Diagram' }));
  await expect(grid('Rows of visits').getByRole('row').nth(1)).toHaveText('1NULLtab\tbed');
  await press('Last page');
  await expect(page.getByText('501–704 of 704 rows')).toBeVisible();
  await page.getByRole('searchbox').fill('page 1650');
  await page.getByRole('option', { name: 'visits' }).click();
  await expect(grid('Rows of visits').locator('[aria-current]')).toContainText('page 1650');

  await press('New task from it');
  await dialog.getByLabel('Title').fill('Void small orders');
  await press('Create task');
  await expect(sandbox).toHaveText('Sandbox: live, no changes');
  await expect(page.getByRole('button', { name: 'More file actions' })).toBeHidden();
  await run('SELECT nope FROM orders');
  await expect(
    page.getByRole('alert').filter({ hasText: 'column "nope" does not exist' }).first(),
  ).toBeVisible();
  await expect(page.locator('.squiggly-error')).toBeVisible();
  await run('SELECT pg_sleep(600)');
  await press('Stop');
  await expect(page.getByRole('button', { name: 'Run', exact: true })).toBeVisible();
  await fillEditor(page, 'SQL', 'DROP TABLE visits;\nSELECT count(*) AS n FROM orders');
  await page.keyboard.press('Shift+Home');
  await page.keyboard.press('F5');
  await expect(grid('Result').getByRole('cell')).toHaveText('40');

  await goToStage(page, 'Evolve');
  await fillEditor(
    page,
    'Instruction',
    'Set the `status` of each open order in `orders` with a `total` below 50 to `void`.\n',
  );

  await goToStage(page, 'Solve');
  await run(VOID);
  await expect(sandbox).toHaveText('Sandbox: live, 1 change');
  await press('Record 1 call');
  await expect(page.getByRole('listbox', { name: 'Steps' })).toContainText(VOID);
  await page.getByRole('tab', { name: 'Changes' }).click();
  await page.getByRole('option', { name: '2 rows edited' }).click();
  await expect(grid('Changed rows').locator('[data-edited]')).toHaveText(['open void', 'open void']);

  await goToStage(page, 'Verify');
  await press('Draft from solution');
  await expect(page.getByRole('status', { name: 'Solved' })).toContainText('pass as it should');
  await expect(page.getByRole('list', { name: 'Checks in words' })).toBeVisible();

  const out = folderWith();
  await goToStage(page, 'Export');
  await page.getByRole('textbox', { name: 'Folder' }).fill(out);
  await press('Validate and export');
  await expect(page.getByRole('region', { name: 'Exported' })).toContainText(out, { timeout: 90_000 });
  const description = readdirSync(out, { recursive: true }).find((path) => path.endsWith('description.md'));
  expect(readFileSync(join(out, description), 'utf8')).toContain('each open order');

  const restored = join(folderWith(), 'shop.sql');
  await press('States');
  await press('Restore…');
  await dialog.getByLabel('To the SQL file').fill(restored);
  await press('Restore', dialog);
  await expect(dialog).toBeHidden();
  expect(readFileSync(restored, 'utf8')).toContain('page 1650');
});
