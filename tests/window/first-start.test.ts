import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { writeFiles } from '../support/folders.ts';
import { expect, openStudio } from '../support/studio.ts';

describe('the first start', () => {
  test('offers the starter workspace, and keeps the token out of the address', async () => {
    const { page, home } = await openStudio();
    await expect(page.getByRole('radio', { name: 'Starter workspace' })).toBeChecked();
    expect(page.url()).not.toContain('token');

    await page.getByRole('textbox', { name: 'Folder' }).fill(join(home, 'starter'));
    await page.getByRole('button', { name: 'Create workspace' }).click();
    const tasks = page.getByRole('listbox', { name: 'Tasks' }).getByRole('option');
    await tasks.nth(2).click();
    await expect(page.getByRole('navigation', { name: 'Stages' })).toBeVisible();

    await page.reload();
    await expect(page.getByRole('navigation', { name: 'Stages' })).toBeVisible();
  });

  test('refuses to open a folder that is no workspace, then makes an empty one', async () => {
    const { page, home } = await openStudio();
    writeFiles(home, { 'photos/cat.txt': 'cat' });
    await expect(page.getByRole('radio', { name: 'Starter workspace' })).toBeChecked();

    await page.getByRole('button', { name: 'Open a workspace…' }).click();
    await page.getByLabel('Current folder').fill(home);
    await page.keyboard.press('Enter');
    await page.getByRole('option', { name: 'photos' }).click();
    await expect(page.getByLabel('Current folder')).toHaveValue(join(home, 'photos'));
    await page.getByRole('button', { name: 'Choose this folder' }).click();
    await expect(page.getByRole('alert')).toContainText(join(home, 'photos'));

    await page.getByRole('radio', { name: 'Empty workspace' }).click();
    await page.getByRole('textbox', { name: 'Folder' }).fill(join(home, 'mine'));
    await page.keyboard.press('Enter');
    await expect(page.getByText('No tasks yet')).toBeVisible();
    expect(existsSync(join(home, 'mine/taskwright.yaml'))).toBe(true);

    // The token has left the address, and a reload still gets in.
    expect(page.url()).not.toContain('token');
    await page.reload();
    await expect(page.getByText('No tasks yet')).toBeVisible();
  });

  test('says so when the engine stops', async () => {
    const { page, stopEngine } = await openStudio();
    await expect(page.getByRole('heading', { name: 'Welcome to Taskwright' })).toBeVisible();
    await stopEngine();
    await expect(page.getByRole('alert')).toContainText('The engine has stopped');
  });
});
