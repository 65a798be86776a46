import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { startEngine } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { expect, fillEditor, goToStage, openStudio } from '../support/studio.ts';

/** The Explore stage of a new task, on a state that is empty. */
async function startEmpty(environment) {
  const { root } = await startEngine();
  const { page } = await openStudio({ workspace: root });
  const dialog = page.getByRole('dialog');
  const press = (name, within = page) => within.getByRole('button', { name, exact: true }).click();
  const sandbox = page.getByRole('button', { name: /^Sandbox:/ });

  /** Opens an edit's dialog, and fills it in. A list is typed as tags, and `{ option }` is chosen. */
  async function edit(button, fields = {}, within = page) {
    await press(button, within);
    for (const [label, value] of Object.entries(fields)) {
      const field = dialog.getByLabel(label, { exact: true });
      if (value.option) await field.selectOption({ label: value.option });
      else if (Array.isArray(value)) await field.pressSequentially(`${value.join()},`);
      else await field.fill(value);
    }
    await dialog.locator('[type=submit]').press('Enter');
    await expect(dialog).toBeHidden();
  }

  /** Saves what was built as the task's state, and goes on to solve the instruction. */
  async function ask(instruction) {
    await press('Save as');
    await page.getByRole('menuitem', { name: 'New version of the state' }).click();
    await press('Save version');
    await expect(sandbox).toHaveText('Sandbox: live, no changes');
    await goToStage(page, 'Evolve');
    await fillEditor(page, 'Instruction', instruction);
    await goToStage(page, 'Solve');
    await press('Open the viewer');
  }

  async function draft() {
    await goToStage(page, 'Verify');
    await press('Draft from solution');
    await expect(page.getByRole('status', { name: 'Solved' })).toContainText('pass as it should');
  }

  /** The exported verifier, which only a valid task gets. */
  async function exported() {
    const out = folderWith();
    await goToStage(page, 'Export');
    await page.getByRole('textbox', { name: 'Folder' }).fill(out);
    await press('Validate and export');
    await expect(page.getByRole('region', { name: 'Exported' })).toContainText(out, { timeout: 90_000 });
    const verifier = readdirSync(out, { recursive: true }).find((path) => path.endsWith('verify.py'));
    return readFileSync(join(out, verifier), 'utf8');
  }

  await press('States');
  await press('Capture a state');
  await dialog.getByText(environment, { exact: true }).click();
  await dialog.getByText('Empty', { exact: true }).click();
  await dialog.getByRole('textbox', { name: 'Name' }).fill('fresh');
  await press('Capture', dialog);
  await press('New task from it');
  await dialog.getByLabel('Title').fill('The job');
  await press('Create task');
  await expect(sandbox).toHaveText('Sandbox: live, no changes');
  return { page, dialog, press, edit, ask, draft, exported };
}

test('the whole job, on GitHub', async () => {
  const { page, press, edit, ask, draft, exported } = await startEmpty('GitHub');
  const site = page.getByRole('region', { name: 'Repository' });
  await edit('Add a file', { Path: 'README.md', Content: '# Hello {{repo}}\n' });
  await expect(site.getByRole('article', { name: 'README' })).toContainText('Hello {{repo}}');
  await edit('New branch', { Name: 'fix/port' });
  await expect(site.getByLabel('Branch')).toHaveValue('fix/port');
  await edit('Add a file', { Path: 'port.txt', Content: '8080\n' });
  await edit('Open a pull request', { Title: 'Set the port' });
  await press('Issues', site);
  const Description =
    '<b>Which</b> port, #1? <img alt="log" src="a.png" onerror="fail()"><script>fail()</script>';
  await edit('New issue', { Title: 'No port', Description, Labels: ['bug'] });

  await ask('Merge the pull request "Set the port". Close the issue "No port".\n');
  await press('Issues', site);
  await site.getByRole('option', { name: 'No port bug' }).click();
  await expect(site.getByRole('article').getByRole('paragraph')).toHaveText('Which port, #1? Image: log');
  await expect(site.locator('img, script')).toHaveCount(0);
  await press('Close issue');
  await expect(site.getByRole('status')).toHaveText('Closed');
  await press('#1', site);
  await expect(site.getByRole('note')).toHaveText('No conflicts with main.');
  await edit('Merge');
  await expect(site.getByRole('status')).toHaveText('Merged');
  await site.getByText('Files changed').click();
  await expect(site.getByRole('insertion')).toHaveText('8080');
  await page.getByRole('tab', { name: 'Changes' }).click();
  await page.getByRole('option', { name: /Edited.*No port/ }).click();
  await expect(page.getByRole('table', { name: 'Changed fields' })).toContainText('stateopenclosed');
  await press('Record 2 calls');

  await draft();
  await press('verify.py');
  await press('Insert');
  await page.getByRole('menuitem', { name: 'live service' }).click();
  await press('Run');
  await expect(page.getByRole('option', { name: 'on_the_live_service' })).toContainText('Unproven');
  expect(await exported()).toContain('import requests');
  await press('Open the review page');
  await expect(page.getByText('Unproven: on_the_live_service.')).toBeVisible();
});

test('the whole job, on Notion', async () => {
  const { page, dialog, press, edit, ask, draft, exported } = await startEmpty('Notion');
  const shown = page.getByRole('region', { name: 'Page' });
  await edit('Add a block', { Text: 'Book the train', Type: { option: 'To-do' } });
  await edit('Add a database', { Title: 'Costs' });
  await edit('Add a property', { Name: 'Euros', Type: { option: 'Number' } });
  await edit('Add a row', { Name: 'Train' });

  await ask('Tick "Book the train". In "Costs", add a row "Hotel" whose "Euros" is 120.\n');
  await shown.getByRole('group', { name: 'Book the train' }).getByRole('checkbox').click();
  await expect(shown.getByRole('checkbox')).toBeChecked();
  await edit('Add a row', { Name: 'Hotel' });
  await press('Hotel', shown);
  await edit('Edit Euros', { Euros: '120' }, shown.getByRole('table', { name: 'Properties' }));
  await expect(shown.getByRole('row', { name: 'Euros' })).toContainText('120');
  await press('Record 3 calls');

  // The last step names the new row by the result of the one before, whatever that is called.
  await page.getByRole('tab', { name: 'Solution' }).click();
  await page.getByRole('option', { name: 'API-post-page' }).dblclick();
  await dialog.getByRole('textbox', { name: 'Name', exact: true }).fill('hotel');
  await press('Save step');
  await page.getByRole('option', { name: 'API-patch-page' }).dblclick();
  await expect(dialog.getByLabel('page_id', { exact: true })).toHaveValue('{{hotel.id}}');
  await press('Save step');

  await draft();
  expect(await exported()).toContain('notion_client');
});
