import { describe, test } from 'vitest';
import { openSandbox } from '../support/sandbox-window.ts';
import { editorOf, expect, fillEditor, goToStage } from '../support/studio.ts';

const PIXEL = Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64');
const PDF = `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 300 100] /Contents 4 0 R
  /Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >> >> endobj
4 0 obj <</Length 41>> stream
BT /F 18 Tf 20 50 Td (Invoice 1042) Tj ET
endstream endobj
trailer <</Root 1 0 R>>`;

describe('the Explore stage', () => {
  test('the tree is walked by keys and searched, and each kind of file has its viewer', async () => {
    const many = Array.from({ length: 600 }, (_, index) => [`many/${index}.txt`, `number ${index}`]);
    const { page, row } = await openSandbox({
      ...Object.fromEntries(many),
      'blank.txt': '',
      'broken.pdf': 'no PDF',
      'broken.png': 'no image',
      'dot.gif': PIXEL,
      'huge.log': 'line\n'.repeat(500_000),
      'invoice.pdf': PDF,
      'ledger.csv': `\uFEFFvendor;amount\r\n${'"Acme; Ltd";1,50\r\n'.repeat(2000)}`,
      program: Buffer.from([0, 1, 2, 0, 0]),
      'readme.md': '# Rules\n\nPay the walrus.\n\n<img src=x onerror="document.title=1">',
    });

    await page.getByRole('tree').focus();
    for (const key of ['ArrowDown', 'ArrowRight']) await page.keyboard.press(key);
    await expect(row('0.txt')).toHaveAttribute('aria-setsize', '600');
    expect(await page.getByRole('treeitem').count()).toBeLessThan(60);
    await page.keyboard.type('599');
    await expect(editorOf(page, 'many/599.txt')).toHaveText('number 599');
    for (const key of ['ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
    await expect(row('many')).toHaveAttribute('aria-expanded', 'false');

    await page.keyboard.press('End');
    const readme = page.getByRole('region', { name: 'readme.md' });
    await expect(readme.getByRole('heading', { name: 'Rules' })).toBeVisible();
    await expect(readme.locator('img')).toHaveCount(0);

    await row('ledger.csv').click();
    await expect(page.getByRole('cell', { name: 'Acme; Ltd' }).first()).toBeVisible();
    await expect(page.getByText('2,000 rows · 2 columns · separated by semicolons')).toBeVisible();
    expect(await page.getByRole('row').count()).toBeLessThan(60);
    await page.getByRole('radiogroup', { name: 'Show as' }).getByText('Text').click();
    await expect(editorOf(page, 'ledger.csv')).toContainText('vendor;amount');

    for (const [name, shown] of [
      ['invoice.pdf', 'Invoice 1042'],
      ['dot.gif', '1 × 1 pixels'],
      ['broken.pdf', 'This PDF cannot be shown'],
      ['broken.png', 'This image cannot be shown'],
      ['program', 'This is a binary file'],
      ['blank.txt', 'This file is empty'],
      ['huge.log', 'too large to show whole'],
    ]) {
      await row(name).click();
      await expect(page.getByRole('region', { name }).getByText(shown)).toBeVisible();
    }

    await page.getByRole('searchbox').fill('WALRUS');
    await page.getByRole('option', { name: '3: Pay the walrus.' }).click();
    await expect(editorOf(page, 'readme.md')).toContainText('Pay the walrus.');
    await page.getByRole('searchbox').fill('nowhere');
    await page.getByRole('button', { name: 'Show everything' }).click();
    await expect(row('readme.md')).toHaveAttribute('aria-selected', 'true');
  });

  test('the console sends only what was set, the diff follows, and one key resets', async () => {
    const { page, row, form, button, tab, cards, choose, status } = await openSandbox({
      'a.txt': 'one two\n',
      'b.txt': 'red  green\n',
      'done/': '',
    });
    const sent = cards.first().getByRole('term');

    await choose('Tool', 'list_directory_with_sizes');
    await button("Use the tree's selection for path").click();
    await choose('sortBy', 'size');
    await page.keyboard.press('F5');
    await expect(sent).toHaveText(['path', 'sortBy']);
    await expect(cards.first().getByRole('region', { name: 'Result' })).toContainText('[FILE] a.txt');
    await button('Unset sortBy').click();
    await button('Run').click();
    await expect(sent).toHaveText(['path']);

    await choose('Tool', 'edit_file');
    await form.getByLabel('path', { exact: true }).fill('{{root}}/a');
    await page.getByRole('option', { name: '{{root}}/a.txt' }).click();
    await button('Add to edits').click();
    await button('Set edits 1 newText to empty text').click();
    await form.getByLabel('edits 1 oldText', { exact: true }).fill(' two');
    await page.keyboard.press('ControlOrMeta+Enter');
    await expect(sent).toHaveText(['path', 'edits']);
    await expect(row('a.txt').getByRole('img', { name: 'Edited' })).toBeVisible();

    await button('Edit as JSON').click();
    const run = async (tool, args) => {
      await choose('Tool', tool);
      await form.getByLabel('Arguments as JSON').fill(args);
      await page.keyboard.press('F5');
    };
    await run('move_file', '{"source": ');
    await expect(form.getByRole('alert')).toContainText('This is not JSON');
    await run('write_file', '{"path": "{{root}}/b.txt", "content": "red green\\r\\n"}');
    await expect(status).toHaveText('Sandbox: live, 2 changes');
    await run('move_file', '{"source": "{{root}}/missing", "destination": "{{root}}/x"}');
    await expect(cards.first().getByRole('img', { name: 'Failed' })).toBeVisible();

    await tab('Changes').click();
    await page.getByRole('option', { name: 'b.txt' }).click();
    await expect(page.getByText('Only whitespace changed. It went from plain UTF-8 to CRLF.')).toBeVisible();

    await goToStage(page, 'Evolve');
    await page.keyboard.press('F4');
    await expect(status).toHaveText('Sandbox: live, no changes');
    await button('Undo').click();
    await expect(status).toHaveText('Sandbox: live, 2 changes');
  });

  test('unsaved text is never lost, and never replaces what a call wrote without asking', async () => {
    const { page, row, form, button, choose, cards } = await openSandbox({ 'a.txt': 'one', 'b.txt': 'two' });
    await row('a.txt').click();
    await fillEditor(page, 'a.txt', 'mine');
    await row('b.txt').click();
    await expect(row('a.txt').getByRole('img', { name: 'Not saved' })).toBeVisible();

    await row('a.txt').click();
    await choose('Tool', 'write_file');
    await button("Use the tree's selection for path").click();
    await form.getByLabel('content', { exact: true }).fill('theirs');
    await button('Run').click();
    await expect(cards).toHaveCount(1);

    await button('Save').click();
    await expect(page.getByText('changed or moved in the sandbox while you were editing')).toBeVisible();
    await expect(editorOf(page, 'a.txt')).toHaveText('mine');
    await button('Save anyway').click();
    await expect(cards.first().getByRole('definition')).toHaveText(['{{root}}/a.txt', 'mine']);
    await expect(button('Discard')).toBeHidden();
  });
});
