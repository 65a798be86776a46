import { readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { TaskwrightError } from '#shared/errors.ts';
import { isRunning } from '../support/processes.ts';
import { errnoOf, ifPresent } from '../support/system-errors.ts';
import type { Scratch } from './scratch.ts';

const PATIENCE_MS = 30_000;
const HELD = new Set(['ENOTEMPTY', 'EEXIST', 'EPERM']);

/**
 * Runs `work` while no other engine writes to the workspace. The lock is a folder with one file, named
 * after its holder. A folder cannot be renamed onto one that holds a file, and a dead holder's file can be
 * removed by name, so two processes that take over at once cannot both win.
 */
export async function withLock<T>(scratch: Scratch, work: () => T): Promise<T> {
  const lock = scratch.path('lock');
  using claim = scratch.temporary('lock');
  writeFileSync(join(claim.path, scratch.identity), '');

  const deadline = Date.now() + PATIENCE_MS;
  while (!take(claim.path, lock)) {
    const [holder] = ifPresent(() => readdirSync(lock)) ?? [];
    if (!holder || !isRunning(holder)) release(lock, holder);
    if (Date.now() > deadline) {
      throw new TaskwrightError(
        'broken',
        `Another Taskwright (process ${holder?.split('-')[0]}) does not let go of ${lock}. End it and try again.`,
      );
    }
    await setTimeout(5 + Math.random() * 10);
  }
  try {
    return work();
  } finally {
    release(lock, scratch.identity);
  }
}

function take(claim: string, lock: string): boolean {
  try {
    renameSync(claim, lock);
    return true;
  } catch (error) {
    if (HELD.has(errnoOf(error) ?? '')) return false;
    throw error;
  }
}

function release(lock: string, holder: string | undefined): void {
  if (holder) rmSync(join(lock, holder), { force: true });
  try {
    rmdirSync(lock);
  } catch {
    // Another process has taken it already.
  }
}
