import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { mkdir, move, write } from '../support/engine.ts';
import { fileWith } from '../support/folders.ts';
import { openSandbox } from '../support/sandbox-window.ts';
import { editorOf, expect, fillEditor, goToStage } from '../support/studio.ts';

const expectSolution = (task, steps) =>
  expect(() => expect(parse(readFileSync(join(task.path, 'solution.yaml'), 'utf8'))).toEqual(steps)).toPass({
    timeout: 30_000,
  });

describe('the Solve stage', () => {
  test('what is done in the tree is recorded as calls', async () => {
    const { page, task, row, button, tab, status } = await openSandbox({
      'a.txt': 'a',
      'b.txt': 'b',
      'c.txt': 'c',
      'notes.txt': '\uFEFFone\r\ntwo\nthree\r\n',
    });
    const press = (key) => page.keyboard.press(key);
    const changes = (amount) => expect(status).toContainText(`live, ${amount} change`);
    const name = async (text) => {
      await page.getByRole('tree').getByRole('textbox').fill(text);
      await press('Enter');
    };
    await goToStage(page, 'Solve');
    await expect(page.getByRole('region', { name: 'Instruction' })).toContainText('Do the job.');

    await button('New folder').click();
    await name('done');
    // The rows move when the field gives way to the folder.
    await expect(row('done')).toHaveAttribute('aria-selected', 'true');
    await expect(page.getByRole('tree').getByRole('textbox')).toBeHidden();
    await row('a.txt').click();
    await row('b.txt').click({ modifiers: ['ControlOrMeta'] });
    await row('a.txt').dragTo(row('done'));
    await expect(row('b.txt')).toHaveAttribute('aria-level', '2');

    await row('done').click();
    await row('done').click();
    await row('a.txt').click({ modifiers: ['ControlOrMeta'] });
    await expect(row('done')).toHaveAttribute('aria-selected', 'false');

    await row('c.txt').click();
    await press('Delete');
    await expect(page.getByText('The server has no delete tool')).toBeVisible();
    await press('F2');
    await name('notes.txt');
    await expect(page.getByText('"notes.txt" already exists')).toBeVisible();
    await name('d.txt');
    await expect(page.getByRole('tree')).toBeFocused();
    await press('ControlOrMeta+C');
    await press('ControlOrMeta+V');
    await expect(row('d copy.txt')).toHaveAttribute('aria-selected', 'true');
    await press('F7');
    await page.keyboard.type('spare');
    await press('Enter');
    await expect(row('d copy.txt')).toHaveAttribute('aria-level', '2');
    await row('d.txt').click();
    await press('ControlOrMeta+X');
    await row('d copy.txt').click();
    await press('ControlOrMeta+V');
    await expect(row('d.txt')).toHaveAttribute('aria-level', '2');

    await row('notes.txt').click();
    await editorOf(page, 'notes.txt').click();
    await press('ControlOrMeta+End');
    await page.keyboard.type('four\n');
    await expect(button('Save 1 file')).toBeVisible();
    await page.getByRole('button', { name: /^Record/ }).click();
    const refusal = page.getByText('Your edit of notes.txt is not saved. Save or discard it first.');
    await expect(refusal).toBeVisible();
    await button('Save 1 file').click();
    await changes(7);
    await expect(refusal).toBeHidden();

    const drop = async (files) => {
      const dataTransfer = await page.evaluateHandle((entries) => {
        const transfer = new DataTransfer();
        for (const [name, text] of entries) transfer.items.add(new File([text], name));
        return transfer;
      }, Object.entries(files));
      await row('done').dispatchEvent('drop', { dataTransfer });
    };
    await drop({ 'x.txt': 'é', 'photo.bin': '\0\0\0' });
    await expect(page.getByText('is not UTF-8 text')).toBeVisible();
    await drop({ 'x.txt': 'é', 'y.txt': '' });
    await changes(9);
    await expect(row('y.txt')).toHaveAttribute('aria-selected', 'true');
    const chooser = page.waitForEvent('filechooser');
    await button('Add files…').click();
    await (await chooser).setFiles(fileWith('z.txt', 'z'));
    await changes(10);

    await tab('Changes').click();
    await page.getByRole('option', { name: 'Moved a.txt to done/a.txt' }).click();
    await expect(page.getByText('Moved, with the same content')).toBeVisible();
    await page.getByRole('option', { name: 'done/y.txt' }).click();
    await expect(page.getByText('An empty file was added')).toBeVisible();

    await button('Record 12 calls').click();
    await expectSolution(task, [
      mkdir('done'),
      move('a.txt', 'done/a.txt'),
      move('b.txt', 'done/b.txt'),
      move('c.txt', 'd.txt'),
      write('d copy.txt', 'c'),
      mkdir('spare'),
      move('d copy.txt', 'spare/d copy.txt'),
      move('d.txt', 'spare/d.txt'),
      write('notes.txt', '\uFEFFone\r\ntwo\nthree\r\nfour\r\n'),
      write('done/x.txt', 'é'),
      write('done/y.txt', ''),
      write('done/z.txt', 'z'),
    ]);
  });

  test('a solution is replayed, reordered, edited and added to, and an outside edit is kept', async () => {
    const [moved, made, noted] = [move('a.txt', 'done/a.txt'), mkdir('done'), write('note.txt', 'x\r\ny')];
    const { page, task, form, button, status } = await openSandbox(
      { 'a.txt': 'a' },
      { solution: [moved, made, noted] },
    );
    const steps = page.getByRole('listbox', { name: 'Steps' }).getByRole('option');
    const dialog = page.getByRole('dialog');
    await goToStage(page, 'Solve');

    await button('Replay').click();
    await page.getByRole('button', { name: '1 step failed' }).click();
    await expect(page.getByRole('status', { name: 'Result of step 1' })).toContainText(
      /ENOENT|does not exist/,
    );
    await page.getByRole('listbox', { name: 'Steps' }).press('Alt+ArrowDown');
    await expect(steps.first()).toContainText('create_directory');
    await steps.last().dragTo(steps.first());
    await expectSolution(task, [noted, made, moved]);
    await button('Replay').click();
    await expect(page.getByText('Replayed 3 steps, none failed')).toBeVisible();
    await expect(status).toHaveText('Sandbox: live, 3 changes');

    await button('New file').click();
    await page.getByLabel('Name of the new file').fill('new.txt');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('textbox', { name: 'Content of new.txt' })).toBeFocused();
    await button('Record').click();
    await page.getByRole('menuitem', { name: 'Append 1 call' }).click();
    await steps.nth(3).click();
    await page.keyboard.press('Delete');
    await expectSolution(task, [noted, made, moved]);
    await button('Undo').click();
    await expect(steps).toHaveCount(4);

    await steps.first().dblclick();
    await dialog.locator(form).getByLabel('content', { exact: true }).fill('x\nz');
    await button('Save step').click();
    await button('Set a final answer').click();
    await dialog.getByRole('textbox').fill('Done.');
    await button('Save answer').click();
    await expectSolution(task, [
      write('note.txt', 'x\r\nz'),
      made,
      moved,
      write('new.txt', ''),
      { answer: 'Done.' },
    ]);

    await steps.first().dblclick();
    writeFileSync(join(task.path, 'solution.yaml'), stringify([made]));
    await button('Save step').click();
    await expect(dialog.getByRole('alert')).toContainText('changed');
    await expectSolution(task, [made]);
    await button('Cancel').click();

    writeFileSync(join(task.path, 'solution.yaml'), '- tool: [');
    await expect(page.getByText('Mend it to see the steps again')).toBeVisible();
    await fillEditor(page, 'solution.yaml', '- answer: Nothing to do.');
    await expectSolution(task, [{ answer: 'Nothing to do.' }]);
  });

  test("a script's error is shown at its line, and its calls become the solution", async () => {
    const { page, task, button, tab } = await openSandbox({ 'a.txt': 'a' });
    const script = (last) => `from taskwright import call, variables
for n in range(150):
    call("write_file", path=f"{variables['root']}/{n}.txt", content=str(n))
print(${last})
`;
    await goToStage(page, 'Solve');
    await tab('Script').click();
    await button('Start a script').click();
    await expect(editorOf(page, 'solve.py')).toContainText('taskwright');

    await fillEditor(page, 'solve.py', script('1 / 0'));
    await page.keyboard.press('F5');
    await expect(page.getByRole('alert', { name: 'The script failed at line 4' })).toContainText(
      'ZeroDivisionError',
    );
    await expect(page.locator('.squiggly-error')).toBeVisible();

    await fillEditor(page, 'solve.py', script('6 * 7'));
    await page.keyboard.press('F5');
    await expect(page.getByRole('tabpanel', { name: 'Script output' })).toContainText('42');
    await button('Keep as the solution').click();
    await page.getByRole('listbox', { name: 'Steps' }).press('End');
    await expect(page.getByRole('option', { selected: true })).toContainText('149.txt');
    await expectSolution(
      task,
      Array.from({ length: 150 }, (_, n) => write(`${n}.txt`, `${n}`)),
    );
    expect(readFileSync(join(task.path, 'solve.py'), 'utf8')).toBe(script('6 * 7'));
  });
});
