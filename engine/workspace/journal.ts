import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { TaskwrightError } from '#shared/errors.ts';
import { sha256 } from '../support/hash.ts';
import { parentOf, staysInside } from '../support/paths.ts';
import { rename } from '../support/rename.ts';
import { ifPresent } from '../support/system-errors.ts';
import { withLock } from './lock.ts';
import type { Scratch } from './scratch.ts';

const PLAN = 'plan.json';

export interface Write {
  /** From the workspace's root. */
  path: string;
  /** Null removes the file. */
  content: Uint8Array | string | null;
  /** The hash that the file must have now, or null if it must not exist. Left out, anything goes. */
  replaces?: string | null;
}

/** Renames a file or a folder as it is, with its modes and links. It never replaces anything. */
export interface Move {
  from: string;
  /** Null removes it. */
  path: string | null;
}

interface PlannedWrite {
  path: string;
  before: string | null;
  removes: boolean;
}

/**
 * The one way in which a workspace's files change. A set of writes is staged, committed by one rename, and
 * then moved into place. Whoever comes after a killed process finishes the moving.
 */
export class Journal {
  readonly #root: string;
  readonly #scratch: Scratch;
  readonly #folder: string;

  constructor(root: string, scratch: Scratch) {
    this.#root = root;
    this.#scratch = scratch;
    this.#folder = scratch.path('journal');
  }

  /** Makes all of the writes or none. `plan` runs under the lock, so what it reads is current. */
  commit(plan: () => (Write | Move)[]): Promise<void> {
    return withLock(this.#scratch, () => {
      this.#complete();
      const steps = plan();
      this.#stage(steps);
      this.#complete();
      this.#scratch.holds.release(steps.map((step) => ('content' in step ? step.content : null)));
    });
  }

  async recover(): Promise<void> {
    if (existsSync(this.#folder)) await withLock(this.#scratch, () => this.#complete());
  }

  #stage(steps: (Write | Move)[]): void {
    using stage = this.#scratch.temporary('write');
    const planned = steps.map((step, index): PlannedWrite | Move => {
      if ('from' in step) return this.#checkMove(step);
      const { path, content, replaces } = step;
      const before = this.#hashOf(path);
      if (replaces !== undefined && replaces !== before) {
        throw new TaskwrightError(
          'conflict',
          `${path} was changed elsewhere. Nothing was saved: look at it first.`,
        );
      }
      // Fails now, and not half way, if the folder is read-only or a file stands in its place.
      const target = join(this.#root, path);
      if (content !== null) mkdirSync(dirname(target), { recursive: true });
      if (content !== null || before) accessSync(dirname(target), constants.W_OK);
      if (content !== null) {
        const mode = before ? statSync(target).mode : undefined;
        writeFileSync(join(stage.path, String(index)), content, { flush: true, mode });
      }
      return { path, before, removes: content === null };
    });
    writeFileSync(join(stage.path, PLAN), JSON.stringify(planned), { flush: true });
    rename(stage.path, this.#folder);
  }

  #complete(): void {
    const plan = ifPresent(() => readFileSync(join(this.#folder, PLAN), 'utf8'));
    const planned: (PlannedWrite | Move)[] = plan ? JSON.parse(plan) : [];
    let stranded = false;
    for (const [index, step] of planned.entries()) {
      if ('from' in step) {
        // If a move found its place taken after a kill, what it left behind must not be removed.
        if (step.path !== null || !stranded)
          stranded = !this.#move(step, join(this.#folder, String(index))) || stranded;
        continue;
      }
      const { path, before, removes } = step;
      // A journal may have come with someone else's workspace.
      if (!staysInside(path)) continue;
      const staged = join(this.#folder, String(index));
      const target = join(this.#root, path);
      const untouched = this.#hashOf(path) === before;
      if (removes) {
        if (untouched) rmSync(target, { force: true });
      } else if (existsSync(staged)) {
        mkdirSync(dirname(target), { recursive: true });
        // Someone edited the file after the kill: keep both.
        rename(staged, untouched ? target : `${target}.unsaved`);
      }
    }
    rmSync(this.#folder, { recursive: true, force: true });
  }

  #checkMove({ from, path }: Move): Move {
    lstatSync(join(this.#root, from));
    accessSync(dirname(join(this.#root, from)), constants.W_OK);
    if (path === null) return { from, path };
    const target = join(this.#root, path);
    if (existsSync(target))
      throw new TaskwrightError('conflict', `${path} is there already. Nothing was moved.`);
    mkdirSync(dirname(target), { recursive: true });
    accessSync(dirname(target), constants.W_OK);
    return { from, path };
  }

  /** What is removed goes to `bin`, which goes with the journal. False if something is in the way. */
  #move({ from, path }: Move, bin: string): boolean {
    const source = join(this.#root, from);
    const target = path === null ? bin : join(this.#root, path);
    if (!staysInside(from) || !staysInside(path ?? from) || !existsSync(source)) return true;
    if (existsSync(target)) return false;
    mkdirSync(dirname(target), { recursive: true });
    rename(source, target);
    // Git keeps no empty folders either.
    for (let left = parentOf(from); left.includes('/'); left = parentOf(left)) {
      if (readdirSync(join(this.#root, left)).length > 0) break;
      rmdirSync(join(this.#root, left));
    }
    return true;
  }

  #hashOf(path: string): string | null {
    return ifPresent(() => sha256(readFileSync(join(this.#root, path)))) ?? null;
  }
}
