import { renameSync } from 'node:fs';
import { errnoOf } from './system-errors.ts';

const PAUSES_MS = [10, 20, 50, 100, 200, 400, 800, 1600];
const HELD = ['EPERM', 'EACCES', 'EBUSY'];

/** Windows moves nothing that a program has open, and virus scanners and indexers open each new file for a moment. */
export function rename(from: string, to: string, platform = process.platform): void {
  for (const pause of platform === 'win32' ? PAUSES_MS : []) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!HELD.includes(errnoOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  renameSync(from, to);
}
