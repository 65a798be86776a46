import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { replaceFolder } from '#engine/support/replace-folder.ts';
import { folderWith, writeFiles } from '../support/folders.ts';

test('of two writers at once the last wins, whole, and what a dead one left is cleared', async () => {
  const parent = folderWith({ 'state/old': '', '.taskwright-0-0-dead/new/half': '' });
  const path = join(parent, 'state');
  await replaceFolder(path, async (folder) => {
    writeFiles(folder, { a: '' });
    await replaceFolder(path, (other) => void writeFiles(other, { other: '' }));
    writeFiles(folder, { b: '' });
  });
  expect(readdirSync(parent, { recursive: true }).sort()).toEqual(['state', 'state/a', 'state/b']);
});
