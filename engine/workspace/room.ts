import { statfsSync } from 'node:fs';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { isFullDisk, tellsOfFullDisk } from '../support/system-errors.ts';

/** With less than this, a program may have failed to write without saying so. */
const NEXT_TO_NOTHING = { bytes: 2 ** 20, files: 16 };
/** A program that met a full disk may have cleared up since. With more than this, it only says that it did. */
const LITTLE = { bytes: 2 ** 30, files: 10_000 };

/**
 * To a server or a verifier, a full disk is one more reason to fail. That failure is not the solver's or the task's,
 * so whatever leads to a verdict asks here first.
 */
export class Room {
  readonly #folders: () => string[];
  #last: TaskwrightError | undefined;

  constructor(folders: () => string[]) {
    this.#folders = folders;
  }

  /** Throws if a disk is full, or if what a program `said` shows that it was. */
  expect(said = ''): void {
    const shortage = this.#find(said);
    if (shortage) throw shortage;
  }

  /** The full disk behind an error, or else that error. */
  explain(error: unknown): unknown {
    const { code, message } = describeError(error);
    return ((code === 'broken' || isFullDisk(error)) && this.#find(message)) || error;
  }

  /** Gives an `expect` that also throws if a disk has been full since now, whoever caught that error. */
  watch(): Room['expect'] {
    const before = this.#last;
    return (said) => {
      if (this.#last !== before) throw this.#last;
      this.expect(said);
    };
  }

  #find(said: string): TaskwrightError | undefined {
    const least = tellsOfFullDisk(said) ? LITTLE : NEXT_TO_NOTHING;
    const full = this.#folders().find((folder) => hasLess(folder, least));
    if (!full) return undefined;
    this.#last = new TaskwrightError(
      'broken',
      `There is no room in ${full}: the disk is full. Free some space and try again.`,
    );
    return this.#last;
  }
}

function hasLess(folder: string, least: typeof LITTLE): boolean {
  try {
    const { blocks, bavail, bsize, files, ffree } = statfsSync(folder);
    // Some file systems count neither, and give zeros.
    return (blocks > 0 && bavail * bsize < least.bytes) || (files > 0 && ffree < least.files);
  } catch {
    return false;
  }
}
