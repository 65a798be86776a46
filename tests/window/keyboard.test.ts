import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { createWorkspace } from '#engine/workspace/create.ts';
import { finish } from '#shared/job.ts';
import { startWithTask, write } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { keyboardOf } from '../support/keyboard.ts';
import { editorOf, expect, openStudio } from '../support/studio.ts';

/** Its one fault: notes.txt may be emptied. */
const LAX = `import os, pathlib, sys
root = pathlib.Path(os.environ["FILESYSTEM_TEST_DIR"])
found = {path.name: path.is_file() and path.read_bytes().strip() for path in root.rglob("*")}
done = found.pop("notes.txt", None) in (b"keep", b"") and found == {"done.txt": b"yes"}
print("PASS done" if done else "FAIL done: expected yes in done.txt, found otherwise")
sys.exit(0 if done else 1)
`;

describe('with no pointer', () => {
  test('an expert follows the guide from the welcome page to an export', async () => {
    const { page, home } = await openStudio();
    const { reach, jumpTo, keys, press, enter, command } = keyboardOf(page);
    const button = (name, within = page) => within.getByRole('button', { name, exact: true });
    const guide = page.getByRole('complementary', { name: 'Guide' });
    const expectStep = (title) => expect(guide.locator('[aria-current=step] h3')).toHaveText(title);
    const dialog = page.getByRole('dialog');
    const tree = page.getByRole('tree', { name: 'Files' });
    const row = (name) => tree.getByRole('treeitem', { name, exact: true });

    await reach(page.getByRole('radio', { name: 'Starter workspace' }));
    await keys('ArrowRight');
    await enter(page.getByRole('textbox', { name: 'Folder' }), join(home, 'mine'));
    await press(button('Create, and guide me through a first task'));

    await expect(page.getByText('Preparing your first task')).toBeVisible();
    await expectStep('Look at the state');
    await expect(page.getByText('Sandbox: live')).toBeVisible();
    await jumpTo(tree);
    await keys('ArrowRight', 'ArrowRight');
    await expect(row('acme.txt')).toBeVisible();
    await keys('ArrowDown');
    await expectStep('Write the instruction');

    await keys('ControlOrMeta+2');
    const instruction = page.getByRole('textbox', { name: 'Instruction' });
    await jumpTo(instruction);
    // Tab passes through an editor, indents once something is typed, and leaves again after Escape.
    await keys('Tab');
    await expect(instruction).not.toBeFocused();
    await keys('Shift+Tab', 'a', 'Tab', 'b', 'Escape', 'Tab');
    await expect(instruction).not.toBeFocused();
    await expect(editorOf(page, 'Instruction')).toHaveText(/^a\s+b$/);
    await jumpTo(guide);
    await expect(guide.locator('[aria-current=step] button')).toBeFocused();
    await press(button('Use this instruction'), 'Shift+Tab');
    await expect(editorOf(page, 'Instruction')).toContainText('total.txt');
    // The button is gone, and its pane has the focus.
    await expect(guide).toBeFocused();

    await press(button('Close the guide'));
    await expect(page.getByRole('complementary', { name: 'Agent panel' })).toBeVisible();
    await command('guided', 'Guided First Task');
    await expectStep('Move the paid invoices');

    await press(button('Go to Solve'));
    await jumpTo(tree);
    await keys('ControlOrMeta+ArrowDown', 'ControlOrMeta+ArrowDown', 'Space', 'F7');
    await enter(dialog.getByLabel('To the folder'), 'paid');
    await keys('Enter');
    await expectStep('Write the total');
    await expect(tree).toBeFocused();
    // Half a solution ticks nothing more.
    await keys('ControlOrMeta+Alt+R');
    await expect(page.getByRole('tab', { name: 'Solution 3' })).toBeVisible();
    await expectStep('Write the total');

    const form = page.getByRole('form', { name: 'Tool call' });
    await jumpTo(form);
    await enter(form.getByRole('combobox', { name: 'Tool' }), 'write_file');
    await keys('ArrowDown', 'Enter');
    await enter(form.getByLabel('path', { exact: true }), '{{root}}/total.txt');
    await enter(form.getByLabel('content', { exact: true }), '200');
    await keys('ControlOrMeta+Enter');
    await expectStep('Record the solution');
    await keys('ControlOrMeta+Alt+R');
    await expectStep('Draft the verifier');

    await command('verify', 'Verify');
    await command('draft', 'Draft the Verifier');
    await expect(page.getByRole('list', { name: 'Checks in words' })).toBeVisible();
    await keys('F6');
    await expectStep('Export');

    await keys('ControlOrMeta+6');
    await jumpTo(page.getByRole('region', { name: 'Export', exact: true }));
    await enter(page.getByRole('textbox', { name: 'Folder' }), join(home, 'out'));
    await keys('Enter');
    await expect(guide).toContainText('8 of 8 done');
    await expect(page.getByRole('region', { name: 'Next step' })).toContainText('has been exported');
    await page.reload();
    await expect(guide).toContainText('8 of 8 done');
    expect(readdirSync(join(home, 'out'), { recursive: true })).toContainEqual(
      expect.stringMatching(/verify\.py$/),
    );
  });

  test('a survivor is waived, and the task approved', async () => {
    const task = {
      instruction: 'Write `yes` to `done.txt`.',
      solution: [write('done.txt', 'yes')],
      verifier: LAX,
    };
    const { api, root } = await startWithTask({ 'notes.txt': 'keep\n' }, task);
    await finish(api.validation.run({ tasks: ['job'] }));
    const config = folderWith({ 'settings.json': JSON.stringify({ author: 'Test Reviewer' }) });
    const { page } = await openStudio({ workspace: root, env: { TASKWRIGHT_CONFIG_DIR: config } });
    const { jumpTo, keys, press, enter, command } = keyboardOf(page);
    const button = (name) => page.getByRole('button', { name, exact: true });
    const dialog = page.getByRole('dialog');
    await expect(page.getByLabel('Search tasks')).toBeFocused();
    await command('JOB task', 'job');
    await expect(page.getByRole('navigation', { name: 'Stages' })).toBeVisible();
    await keys('ControlOrMeta+4');
    await expect(button('Show survivors')).toBeVisible();
    await jumpTo(page.getByRole('region', { name: 'Next step' }));
    await press(button('Show survivors'));
    await jumpTo(page.getByRole('listbox', { name: 'Survivors' }));
    await press(button('Waive…'));
    await enter(dialog.getByRole('textbox'), 'Nobody reads the notes.');
    await keys('Enter');
    await expect(dialog).toBeHidden();
    await keys('F6');
    await expect(page.getByText('Valid', { exact: true })).toBeVisible({ timeout: 90_000 });

    await command('queue', 'Review Queue');
    await jumpTo(page.getByRole('listbox', { name: 'To review' }));
    await keys('Enter');
    await press(button('Go straight to the review'));
    await expect(button('Approve')).toBeVisible();
    await jumpTo(page.getByRole('region', { name: 'Your review' }));
    await press(button('Approve'));
    await expect(page.getByText('You approved it.')).toBeVisible();
    expect((await api.task.show({ id: 'job' })).reviews).toMatchObject([{ decision: 'approve' }]);
  });

  test('a folder is captured for a new task, and workspaces that are gone are found or forgotten', async () => {
    const folder = folderWith();
    const [root, old, moved, deleted] = ['own', 'old', 'moved', 'deleted'].map((name) => join(folder, name));
    for (const path of [root, old]) await createWorkspace(path, { starter: false });
    const config = folderWith({ 'recent.json': JSON.stringify([old, deleted]) });
    const { page } = await openStudio({
      workspace: root,
      env: { TASKWRIGHT_CONFIG_DIR: config },
      colorScheme: 'dark',
    });
    const { reach, jumpTo, keys, press, enter, command } = keyboardOf(page);
    const button = (name) => page.getByRole('button', { name, exact: true });
    const dialog = page.getByRole('dialog');
    const menu = page.getByRole('button', { name: /^Workspace:/ });

    // A dialog gives the focus back, also to the menu that it came from.
    await expect(page.getByText('No tasks yet')).toBeVisible();
    await reach(menu, 'ControlOrMeta+Shift+F6');
    await press(menu);
    await expect(page.getByRole('menuitem', { name: /^deleted/ })).toContainText('Not found');
    await reach(page.getByRole('menuitem', { name: 'New workspace…' }), 'ArrowDown');
    await keys('Enter');
    await expect(dialog).toBeVisible();
    await keys('Escape');
    await expect(menu).toBeFocused();
    await keys('F1');
    await expect(dialog.getByRole('region', { name: 'Tree' })).toContainText('Move toF7');
    await keys('Escape', 'ControlOrMeta+K');
    await expect(dialog.getByRole('option', { name: 'New Task…' })).toContainText(/(Alt\+|⌥)N$/);
    await expect(dialog.getByRole('option', { name: 'Validate' })).toHaveCount(0);
    await keys('Escape');
    await expect(menu).toBeFocused();
    // Tab gets out of the page at its end, and so round to its start.
    await jumpTo(page.getByRole('contentinfo'));
    await reach(page.getByRole('navigation', { name: 'Views' }));

    await keys('ControlOrMeta+Alt+S');
    await enter(dialog.getByRole('textbox', { name: 'Source' }), folderWith({ 'a.txt': 'a' }));
    await enter(dialog.getByRole('textbox', { name: 'Name' }), 'mine');
    await keys('Enter');
    await expect(dialog).toBeHidden();
    await command('mine state', 'mine');
    await press(button('New task from it'));
    await enter(dialog.getByLabel('Title'), 'Second');
    await keys('Enter');
    await expect(page.getByRole('heading', { name: 'Second' })).toBeVisible();
    await expect(page.getByRole('treeitem', { name: 'a.txt' })).toBeVisible();

    await command('deleted workspace', 'Not found');
    await press(button('Remove from the list'));
    await expect(dialog).toBeHidden();
    renameSync(old, moved);
    await command('old workspace', old);
    await press(button('Find it…'));
    await expect(page.getByLabel('Current folder')).not.toHaveValue('');
    await enter(page.getByLabel('Current folder'), moved);
    await press(button('Choose this folder'));
    await expect(page.getByText('No tasks yet')).toBeVisible();
    await expect(dialog).toBeHidden();
    expect(JSON.parse(readFileSync(join(config, 'recent.json'), 'utf8'))).toEqual([moved, root]);
  });
});
