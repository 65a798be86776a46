import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { folderWith } from '../support/folders.ts';

export const fixture = (name) => join(import.meta.dirname, 'format-1', name);

/** A copy of what the first release stored, which lasts as long as the test. */
export function unpack(archive) {
  const root = folderWith();
  execFileSync('tar', ['-xzf', fixture(archive), '-C', root]);
  return root;
}
