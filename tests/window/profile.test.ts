import { test } from 'vitest';
import { apiFor } from '#engine/api/router.ts';
import { openSandbox } from '../support/sandbox-window.ts';
import { editorOf, expect } from '../support/studio.ts';

test('the profile opens what it cites, notes are shared live, and an idea starts the instruction', async () => {
  const files = { 'inbox/a.txt': 'Pay 5.', 'inbox/a (1).txt': 'Pay 5.', 'rules.txt': 'Pay each bill once.' };
  const { page, tab, button, api, engine } = await openSandbox(files, { instruction: '' });
  const state = { name: 'desk' };

  await tab('Profile').click();
  await page.getByText('Near-duplicates 1').click();
  await expect(page.getByRole('region', { name: 'Formats' })).toHaveCount(0);
  const copies = page.getByRole('region', { name: 'Near-duplicates' });
  await copies.getByRole('button', { name: 'inbox/a (1).txt' }).click();
  await expect(editorOf(page, 'inbox/a (1).txt')).toHaveText('Pay 5.');

  await tab('Notes').click();
  await button('Add a note…').click();
  await page.getByLabel('What you found').fill('This came twice.');
  const cites = page.getByPlaceholder('Search the state');
  await cites.fill('nowhere.txt');
  await button('Save').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('has no "nowhere.txt"');
  await cites.press('Backspace');
  await cites.fill('rul');
  await page.getByRole('option', { name: 'rules.txt' }).click();
  await page.getByLabel('What you found').click();
  await button('Save').click();
  const notes = page.getByRole('list', { name: 'Notes and ideas' }).getByRole('listitem');
  await expect(notes).toContainText(['This came twice.']);
  expect((await api.note.list({ state })).notes[0].items).toEqual(['inbox/a (1).txt', 'rules.txt']);

  const idea = { kind: 'idea', text: 'Pay the bills.\n\nOne came twice.', items: ['inbox'], topic: 'bills' };
  await apiFor(engine, { kind: 'agent', name: 'scout' }).note.add({ state, notes: [idea] });
  await expect(notes.first()).toContainText('by agent scout, on "bills"');
  await button('Remove the note').click();
  await button('Remove').click();
  await expect(notes).toHaveCount(1);

  await button('Start the instruction from it').click();
  const instruction = async () => (await api.task.show({ id: 'job' })).files['description.md'].text;
  await expect.poll(instruction).toBe('Pay the bills.\n');
});
