import { type BigIntStats, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FileVersion } from '#shared/diff.ts';
import { isExecutable, statOf } from '../shapes/files/disk.ts';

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
  return [0o644, 0o755].every((mode) => {
    writeFileSync(probe, '', { mode });
    const kept = isExecutable(statOf(probe).mode) === isExecutable(mode);
    rmSync(probe);
    return kept;
  });
}
