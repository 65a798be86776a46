import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { identify, isRunning } from './processes.ts';
import { errnoOf } from './system-errors.ts';

const PREFIX = '.taskwright-';
const OWNED = /^\.taskwright-(\d+-\w+)-\w+$/;

/** A hidden folder outside any workspace. If this process is killed, the next to make one there removes it. */
export function ownFolderIn(parent: string): Disposable & { path: string } {
  mkdirSync(parent, { recursive: true });
  for (const name of readdirSync(parent)) {
    const owner = OWNED.exec(name)?.[1];
    try {
      if (owner && !isRunning(owner)) remove(join(parent, name));
    } catch (error) {
      // It may be another user's.
      if (!errnoOf(error)) throw error;
    }
  }
  const path = mkdtempSync(join(parent, `${PREFIX}${identify(process.pid)}-`));
  return { path, [Symbol.dispose]: () => remove(path) };
}

const remove = (folder: string): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
