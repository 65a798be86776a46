import { cpSync } from 'node:fs';
import { resolve } from 'node:path';
import { test } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { findBarriers, findClipping } from '../support/looks.ts';
import { stalls, startScriptedModel } from '../support/scripted-model.ts';
import { editorOf, expect, goToStage, openStudio, openTask } from '../support/studio.ts';

test('the main screens are accessible and whole, bulk runs stop, and an unsent review outlives the window', {
  timeout: 400_000,
}, async () => {
  const workspace = folderWith();
  cpSync(resolve(import.meta.dirname, '../../task-library'), workspace, { recursive: true });
  const model = await startScriptedModel([stalls('Let me see')]);
  let { page, stopEngine } = await openStudio({ workspace, env: model.env });
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();
  const view = (name) =>
    page.getByRole('navigation', { name: 'Views' }).getByRole('button', { name }).click();
  const region = (name) => page.getByRole('region', { name, exact: true });

  /** Once `ready` is there. Axe takes a second or two, so screens made of parts that it has seen go without. */
  async function check(screen, ready, { axe = true } = {}) {
    await expect(ready).toBeVisible();
    expect(await findClipping(page), screen).toEqual([]);
    if (axe) expect(await findBarriers(page), screen).toEqual([]);
  }

  const bar = page.getByRole('toolbar', { name: 'Selected tasks' });
  await bar.getByRole('checkbox').check();
  await press('Validate', bar);
  await expect(bar.getByRole('status')).toContainText('Validating');
  await press('Stop', bar);
  await check('library', region('Results').getByText(/Stopped after \d+ of \d+ tasks/));

  await page.getByRole('searchbox', { name: 'Search tasks' }).fill('file-the-invoices');
  await expect(bar).toContainText(/^1 of \d+ tasks, 1 selected/);
  await press('Run trials…', bar);
  await page.getByRole('textbox', { name: 'Runs of each (k)' }).fill('1');
  await check('a dialog', page.getByRole('dialog'));
  await press('Run 1 trial');
  await expect.poll(() => model.requests.length).toBe(1);
  await press('Stop', bar);
  await expect(region('Results')).toContainText('Stopped. The trials that ended are kept');

  await openTask(page, 'file-the-invoices');
  await check('Explore', page.getByRole('treeitem', { name: 'inbox' }), { axe: false });
  await goToStage(page, 'Evolve');
  await check('Evolve', editorOf(page, 'Instruction'), { axe: false });
  await goToStage(page, 'Solve');
  await check('Solve', page.getByRole('listbox', { name: 'Steps' }));
  await goToStage(page, 'Verify');
  await check('Verify', page.getByRole('list', { name: 'Checks in words' }));
  await expect(page.getByRole('status', { name: 'Solved' })).toContainText('pass as it should');
  await goToStage(page, 'Trials');
  await check('Trials', page.getByRole('tab', { name: 'Scores' }), { axe: false });
  await goToStage(page, 'Export');
  await check('Export', page.getByRole('textbox', { name: 'Folder' }), { axe: false });

  await press('Open the review page');
  await press('Go straight to the review');
  await page.getByRole('textbox', { name: 'Note' }).fill('Which March?');
  await check('review', region('Your review'));

  await view('States');
  await expect(page.getByRole('option', { name: 'saltmere-bikes' })).toContainText('nothing stored');
  await press('More for this version');
  await check('States, and a menu', page.getByRole('menu'));
  await page.keyboard.press('Escape');
  await view('Settings');
  await check('Settings', page.getByRole('heading', { name: 'Settings' }));

  // A word that is cut is found.
  await page.getByRole('heading', { name: 'Settings' }).evaluate(({ style }) => {
    style.cssText = 'width: 20px; flex: none; overflow: hidden; text-overflow: clip';
  });
  expect(await findClipping(page)).toEqual(['cut off (x): Settings']);

  await stopEngine();
  ({ page } = await openStudio({ workspace }));
  await view('Review');
  await page.getByRole('option', { name: 'File the invoices' }).click();
  await expect(page.getByRole('textbox', { name: 'Note' })).toHaveValue('Which March?');
});
