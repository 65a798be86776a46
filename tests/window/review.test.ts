import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { startWithTask, write } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';
import { partsOf } from '../support/sandbox-window.ts';
import { editorOf, expect, fillEditor, openStudio, openTask } from '../support/studio.ts';

const INSTRUCTION = `Add up the amounts in ledger.txt.
Write the sum in balance.txt.
`;

/** No mutant writes "owed", so the gates cannot find that it is let through. */
const HOLE = '.removeprefix(b"owed ")';
const VERIFIER = `import os, pathlib, sys
root = pathlib.Path(os.environ["FILESYSTEM_TEST_DIR"])
found = {str(path.relative_to(root)): path.is_file() and path.read_bytes().strip() for path in root.rglob("*")}
balance = (found.pop("balance.txt", b"") or b"")${HOLE}
done = balance == b"42" and found == {"ledger.txt": b"50\\n-8"}
print("PASS balance" if done else "FAIL balance: expected the sum and no other change, found otherwise")
print("The balance reads", balance)
sys.exit(0 if done else 1)
`;

function git(cwd, ...args) {
  const settings = [
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  execFileSync('git', [...settings, ...args], { cwd, stdio: 'pipe' });
}

function commit(root) {
  git(root, 'add', '.');
  git(root, 'commit', '-m', 'Work');
}

async function studioOf(author, workspace) {
  const config = folderWith({ 'settings.json': JSON.stringify({ author }) });
  const { page, home } = await openStudio({ workspace, env: { TASKWRIGHT_CONFIG_DIR: config } });
  return {
    ...partsOf(page),
    page,
    home,
    region: (name) => page.getByRole('region', { name, exact: true }),
    rail: (name) => page.getByRole('navigation', { name: 'Views' }).getByRole('button', { name }),
    status: (name) => page.locator('header').getByText(name, { exact: true }),
    /** A comment that is shown in an editor, and the line above it. */
    async lineAbove(label, comment) {
      const note = page.locator('.view-zones').getByText(comment);
      await expect(note).toBeVisible();
      const { y } = await note.boundingBox();
      return editorOf(page, label)
        .locator('.view-line')
        .evaluateAll(
          (lines, top) =>
            lines
              .find((line) => Math.abs(line.getBoundingClientRect().bottom - top) < 2)
              ?.textContent.replace(/\s/g, ' '),
          y,
        );
    },
  };
}

test.skipIf(lacks('git'))(
  'a task is broken by its reviewer, mended, approved, and taken elsewhere',
  { timeout: 300_000 },
  async () => {
    const { root, api } = await startWithTask(
      { 'ledger.txt': '50\n-8\n' },
      { instruction: INSTRUCTION, solution: [write('balance.txt', '42\n')], verifier: VERIFIER },
    );

    // The author validates.
    const author = await studioOf('The expert', root);
    await openTask(author.page, 'job');
    await expect(author.status('Draft')).toBeVisible();
    await author.page.keyboard.press('F6');
    await expect(author.status('Valid')).toBeVisible();
    const clone = join(folderWith(), 'clone');
    git(root, 'init');
    commit(root);
    git(root, 'clone', '.', clone);

    // The reviewer reads the page.
    const reviewer = await studioOf('Rae', clone);
    const { page, button, region, tab } = reviewer;
    const queued = page.getByRole('listbox', { name: 'To review' }).getByRole('option', { name: 'job' });
    await expect(reviewer.rail('Review')).toHaveText('Review1');
    await reviewer.rail('Review').click();
    await queued.click();
    await expect(button('Solve blind first')).toBeVisible();
    await expect(page.getByRole('main')).not.toContainText('42');
    await button('Go straight to the review').click();
    await expect(region('Standing')).toContainText('Unconfirmed');
    await expect(region('What the solution changes')).toContainText('42');
    await expect(region('Gates').getByRole('img', { name: 'rejects-wrong: pass' })).toBeVisible();

    // They break the verifier.
    await tab('Try to break it').click();
    await button('Run the verifier').click();
    await expect(region('Verdict')).toContainText('The verifier rejects this.');
    await region('Verdict').getByText('What the verifier printed').click();
    await expect(region('Verdict').getByText("The balance reads b''")).toBeVisible();
    await button('Start from the solution').click();
    await reviewer.row('balance.txt').click();
    await expect(region('Verdict')).toBeHidden();
    await fillEditor(page, 'balance.txt', 'owed 42');
    await button('Save').click();
    await expect(button('Discard')).toBeHidden();
    await button('Run the verifier').click();
    await expect(region('Verdict')).toContainText('accepts');
    await button('Attach as a wrong example…').click();
    await page.getByRole('textbox', { name: 'What is wrong with it?' }).fill('It turns a credit into a debt');
    await button('Attach').click();
    await expect(reviewer.status('Draft')).toBeVisible();

    // They comment, with the mouse and with the keyboard, and lose nothing to a reload.
    const comment = page.getByRole('textbox', { name: 'Comment', exact: true });
    await page.getByRole('tabpanel', { name: 'Verifier' }).locator('.line-numbers', { hasText: '4' }).click();
    await comment.fill('This lets a debt through.');
    await button('Add comment').click();
    await tab('Summary').click();
    await expect(region('Standing')).toContainText('must reject: "It turns a credit into a debt"');
    await page.getByRole('textbox', { name: 'Instruction' }).focus();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await comment.fill('Say that it is a bare number.');
    await page.keyboard.press('ControlOrMeta+Enter');
    await page.getByRole('textbox', { name: 'Note' }).fill('One hole.');
    await page.reload();
    await expect(region('Your review').getByRole('listitem')).toHaveCount(2);
    await expect(button('Approve')).toBeDisabled();
    await expect(page.getByText('until the verifier rejects your wrong example')).toBeVisible();
    await button('Request changes').click();
    await expect(page.getByText('You asked for changes.')).toBeVisible();
    commit(clone);

    // The author sees each comment at its line, and mends the verifier.
    git(root, 'pull', '--ff-only', clone);
    await expect(author.region('Changes requested')).toContainText('One hole.');
    await expect(author.region('Changes requested')).toContainText('It turns a credit into a debt');
    await author.button('Instruction, line 2').click();
    await expect.poll(() => author.lineAbove('Instruction', 'a bare number')).toContain('Write the sum');
    await author.button('verify.py, line 4').click();
    await expect.poll(() => author.lineAbove('verify.py', 'lets a debt through')).toContain('removeprefix');
    await fillEditor(author.page, 'verify.py', VERIFIER.replace(HOLE, ''));
    await expect(author.page.getByText('Outdated. The line was:')).toBeVisible();
    await author.page.keyboard.press('F6');
    await expect(author.status('Valid')).toBeVisible();
    commit(root);

    // The reviewer sees what has changed, and approves.
    await button('Back to the queue').click();
    git(clone, 'pull', '--ff-only', root);
    await queued.click();
    await expect(region('Since you last looked')).toContainText('removeprefix');
    await expect(region('Reviews')).toContainText('Stale');
    await page.getByRole('checkbox', { name: 'The solution does what the instruction asks.' }).check();
    await button('Approve').click();
    await expect(reviewer.status('Approved')).toBeVisible();
    await expect(reviewer.rail('Review')).toHaveText('Review');
    await button('Back to the queue').click();
    await expect(page.getByRole('listbox', { name: 'Reviewed by you' })).toContainText('Approved by Rae');
    await button('Save 1 review as a file…').click();
    await button('Save').click();
    await expect(page.getByText('Saved 1 review.')).toBeVisible();
    commit(clone);
    git(root, 'pull', '--ff-only', clone);
    await expect(author.status('Approved')).toBeVisible();
    await expect(author.region('Changes requested')).toBeHidden();

    // The maintainer exports the approved set.
    await api.task.create({ id: 'unfinished' });
    await author.button('All tasks').click();
    await expect(author.page.getByRole('option', { name: 'unfinished' })).toBeVisible();
    await author.button('Status').click();
    await author.page
      .getByRole('listbox', { name: 'Status' })
      .getByRole('option', { name: 'Approved' })
      .click();
    await author.page.keyboard.press('Escape');
    await author.page.getByRole('checkbox', { name: 'Select all that are shown' }).check();
    await author.button('Export…').click();
    const dialog = author.page.getByRole('dialog', { name: 'Export 1 task' });
    const out = join(author.home, 'out');
    await dialog.getByRole('combobox', { name: 'Format' }).click();
    await author.page.getByRole('option', { name: 'Bundle' }).click();
    await dialog.getByRole('textbox', { name: 'Folder' }).fill(out);
    await dialog.getByRole('button', { name: 'Export', exact: true }).click();
    await expect(author.region('Exported')).toContainText(out);

    // Elsewhere, it is approved only once it has been proven there.
    await reviewer.rail('Tasks').click();
    await page.getByRole('button', { name: /^Workspace:/ }).click();
    await page.getByRole('menuitem', { name: 'Open a bundle…' }).click();
    await page.getByRole('textbox', { name: 'Bundle' }).fill(join(out, readdirSync(out)[0]));
    await button('Open').click();
    await page.getByRole('listbox', { name: 'To revalidate' }).getByRole('option', { name: 'job' }).click();
    await expect(region('Gates')).toContainText('Not proven here');
    await expect(reviewer.status('Draft')).toBeVisible();
    await expect(region('Examples')).toContainText('found by Rae');
    await button('The queue').click();
    await button('Revalidate 1 task').click();
    await expect(region('Results')).toContainText('Validated 1 task');
    await reviewer.rail('Tasks').click();
    await expect(page.getByRole('option', { name: 'job' })).toContainText('Approved');
  },
);
