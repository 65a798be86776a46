import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ownFolderIn } from './own-folder.ts';
import { rename } from './rename.ts';
import { ifPresent } from './system-errors.ts';

const SWAP_TRIES = 10;

/**
 * Fills a hidden folder beside `path` and then swaps it in, so that nobody meets half of it. Each writer has
 * a folder of its own, so of several at once the last one wins, whole.
 */
export async function replaceFolder(
  path: string,
  fill: (folder: string) => Promise<void> | void,
): Promise<void> {
  using own = ownFolderIn(dirname(path));
  const incoming = join(own.path, 'new');
  mkdirSync(incoming);
  await fill(incoming);
  swap(incoming, path, own.path);
}

function swap(incoming: string, path: string, aside: string, tries = SWAP_TRIES): void {
  ifPresent(() => rename(path, join(aside, `old-${tries}`)));
  try {
    rename(incoming, path);
  } catch (error) {
    // Another writer may have come between the two renames.
    if (tries === 1) throw error;
    swap(incoming, path, aside, tries - 1);
  }
}
