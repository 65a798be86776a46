import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, test } from 'vitest';
import { startWithTask, write } from '../support/engine.ts';
import { expect, goToStage, openStudio, openTask } from '../support/studio.ts';

const VERIFIER = `import os, pathlib, sys
root = pathlib.Path(os.environ["FILESYSTEM_TEST_DIR"])
found = {str(path.relative_to(root)): path.is_file() and path.read_bytes().strip() for path in root.rglob("*")}
done = found == {"a.txt": b"a", "done.txt": b"yes"}
print("PASS done" if done else "FAIL done: expected done.txt and no other change, found otherwise")
sys.exit(0 if done else 1)
`;

async function openExport(verifier) {
  const { root, task } = await startWithTask(
    { 'a.txt': 'a' },
    { solution: [write('done.txt', 'yes')], verifier },
  );
  const { page, home } = await openStudio({ workspace: root });
  await openTask(page, 'job');
  await goToStage(page, 'Export');
  const out = join(home, 'out');
  await page.getByRole('textbox', { name: 'Folder' }).fill(out);
  return { page, task, out };
}

describe('the Export stage', () => {
  test('validates and exports, and is a draft again after an edit', async () => {
    const { page, task, out } = await openExport(VERIFIER);
    await page.getByRole('button', { name: 'Validate and export' }).click();
    await expect(page.getByRole('region', { name: 'Exported' })).toContainText(out);
    await expect(page.getByRole('option', { name: 'solution-passes: pass' })).toBeVisible();
    await expect(page.getByText('Valid', { exact: true })).toBeVisible();
    expect(readdirSync(out, { recursive: true }).map((path) => basename(path))).toEqual(
      expect.arrayContaining(['verify.py', 'description.md', 'meta.json', 'a.txt']),
    );

    writeFileSync(join(task.path, 'description.md'), 'Do another job.');
    await expect(page.getByText('Draft', { exact: true })).toBeVisible();
    await page.keyboard.press('F6');
    await expect(page.getByText('Valid', { exact: true })).toBeVisible();
  });

  test('refuses a task that is not valid, except as a draft', async () => {
    const { page, out } = await openExport('print("PASS anything")\n');
    await page.getByRole('button', { name: 'Validate and export' }).click();
    await expect(page.getByRole('alert')).toContainText('Nothing was exported');
    await expect(page.getByRole('option', { name: 'untouched-fails: fail' })).toBeVisible();
    expect(existsSync(out)).toBe(false);

    await page.getByRole('switch', { name: 'Export as a draft' }).check();
    await page.getByRole('button', { name: 'Export draft' }).click();
    await expect(page.getByText('Exported as a draft')).toBeVisible();
    expect(existsSync(out)).toBe(true);
  });

  test('stops a validation that hangs, and exports nothing', async () => {
    const { page, out } = await openExport('import time\ntime.sleep(600)\n');
    await page.getByRole('button', { name: 'Validate and export' }).click();
    await page.getByRole('region', { name: 'Export' }).getByRole('button', { name: 'Stop' }).click();
    await expect(page.getByRole('button', { name: 'Validate and export' })).toBeEnabled();
    await expect(page.getByText('Not validated yet')).toBeVisible();
    await expect(page.getByRole('alert')).toHaveCount(0);
    expect(existsSync(out)).toBe(false);
  });
});
