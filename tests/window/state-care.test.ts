import { test } from 'vitest';
import { startWithTask } from '../support/engine.ts';
import { expect, openStudio } from '../support/studio.ts';

test('a maintainer scrubs a state, compares it, and deletes, brings back and collects', async () => {
  const { root, engine } = await startWithTask({
    'people.csv': 'name,email\nAda Quillfeather,ada@initech.com\nBo Zubiri,help@example.org\n',
    'scan.pdf': '%PDF-1.4',
  });
  await engine.close();
  const { page } = await openStudio({ workspace: root });
  const click = (name) => page.getByRole('button', { name, exact: true }).last().click();
  const choose = async (name) => {
    await click('More for this version');
    await page.getByRole('menuitem', { name }).click();
  };
  const dialog = page.getByRole('dialog').last();
  await click('States');

  await choose('Scan for secrets');
  await page.getByRole('option', { name: 'help@example.org', checked: true }).locator('[data-tick]').click();
  await expect(dialog).toContainText('help@example.org is in: people.csv, line 3');
  await expect(dialog).toContainText('scan.pdf (a PDF)');
  await click('Replace, as a new version');
  await expect(dialog).toContainText('E-mail addresses: 1 value in 1 place');
  await click('Done');

  await choose('Compare with');
  await expect(dialog).toContainText('Quillfeather');
  await page.keyboard.press('Escape');
  await choose('Set the licence');
  await page.keyboard.type('Ours alone');
  await click('Save');
  await expect(page.getByText('licence: Ours alone')).toBeVisible();

  await choose('Delete the whole state');
  await expect(page.getByText('it is used by 1 task (job)')).toBeVisible();
  await choose('Delete v2');
  await click('Undo');
  await choose('Delete v2');
  await page.getByRole('tab', { name: 'Tasks that use it' }).click();
  await expect(page.getByRole('option', { name: 'job' })).toBeVisible();
  await click('Trash…');
  await expect(dialog).toContainText('desk@2');
  await click('Empty the trash…');
  await click('Delete for good');
  await expect(dialog).toContainText('2 objects');
  await click('Collect');
  await expect(dialog).toContainText('Collected 2 objects');
});
