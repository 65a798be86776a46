import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { identify, isRunning } from './processes.ts';
import { rename } from './rename.ts';
import { ifPresent } from './system-errors.ts';

const PREFIX = '.taskwright-';
const SWAP_TRIES = 10;

/**
 * Fills a hidden folder beside `path` and then swaps it in, so that nobody meets half of it. Each writer has
 * a folder of its own, so of several at once the last one wins, whole.
 */
export async function replaceFolder(
  path: string,
  fill: (folder: string) => Promise<void> | void,
): Promise<void> {
  const parent = dirname(path);
  mkdirSync(parent, { recursive: true });
  for (const name of readdirSync(parent)) {
    if (name.startsWith(PREFIX) && !isRunning(name.slice(PREFIX.length))) remove(join(parent, name));
  }
  const own = mkdtempSync(join(parent, `${PREFIX}${identify(process.pid)}-`));
  try {
    const incoming = join(own, 'new');
    mkdirSync(incoming);
    await fill(incoming);
    swap(incoming, path, own);
  } finally {
    remove(own);
  }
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

const remove = (folder: string): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
