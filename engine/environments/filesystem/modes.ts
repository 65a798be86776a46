import { type BigIntStats, chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FileVersion } from '#shared/diff.ts';
import { isExecutable, statOf } from './disk.ts';

/** Which files of a sandbox are executable. Windows' disks do not say, and exFAT says it of all, so there it is remembered. */
export class Modes {
  /** By the file's id and content, which stay when it is moved, as its mode would. */
  readonly #executable: Set<string> | undefined;

  /** `folder` is on the same disk. */
  constructor(folder: string) {
    this.#executable = keepsModes(join(folder, 'probe')) ? undefined : new Set();
  }

  note(stats: BigIntStats, { hash, executable }: FileVersion): void {
    this.#executable?.[executable ? 'add' : 'delete'](`${stats.ino}/${hash}`);
  }

  isExecutable(stats: BigIntStats, hash: string): boolean {
    return this.#executable?.has(`${stats.ino}/${hash}`) ?? isExecutable(stats.mode);
  }
}

function keepsModes(probe: string): boolean {
  writeFileSync(probe, '', { mode: 0o644 });
  const plain = !isExecutable(statOf(probe).mode);
  // Only now, since a disk without modes may refuse it.
  if (plain) chmodSync(probe, 0o755);
  const kept = plain && isExecutable(statOf(probe).mode);
  rmSync(probe);
  return kept;
}
