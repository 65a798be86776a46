import { test } from 'vitest';
import { titled } from '../notion/pages.ts';
import { startWorkspace } from '../notion/workspace.ts';
import { expect, openStudio } from '../support/studio.ts';

test('a state is published only after its plan was shown, and on a press of its own', async () => {
  const { client, home, root, capture } = await startWorkspace();
  const team = await client.pages.create({
    parent: { page_id: home },
    properties: { title: titled('Team') },
  });
  await capture('team', team.id);
  const pages = async () => (await client.blocks.children.list({ block_id: home })).results.length;

  const { page } = await openStudio({ workspace: root });
  const dialog = page.getByRole('dialog');
  await page.getByRole('button', { name: 'States', exact: true }).click();
  await page.getByRole('option', { name: /^team/ }).click();
  await page.getByRole('button', { name: 'Publish…' }).click();
  await dialog.getByRole('textbox').press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('Say where to publish it.');

  await dialog.getByRole('textbox').fill(home);
  await page.keyboard.press('Enter');
  await expect(dialog.getByLabel('What it creates')).toHaveText('Team');
  await dialog.getByRole('textbox').press('Enter');
  await expect(dialog.getByRole('textbox')).toBeEnabled();
  expect(await pages()).toBe(1);

  await dialog.getByRole('button', { name: 'Publish', exact: true }).click();
  await expect(dialog.getByRole('status')).toHaveText('"Team" is now at the end of "Home".');
  expect(await pages()).toBe(2);
});
