import {
  chmodSync,
  chownSync,
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  type Stats,
} from 'node:fs';
import { join, posix } from 'node:path';
import { errnoOf } from '../../../support/system-errors.ts';
import { removeFolder } from '../../../workspace/scratch.ts';
import type { Owner } from './custody.ts';

/** A stopped cluster: each path in its data folder, with the file to copy there, or null for a folder. */
export type Files = ReadonlyMap<string, string | null>;

/** Parents first. A link is never followed. */
function* walk(root: string, folder = ''): Generator<[string, Stats]> {
  for (const name of readdirSync(root + folder)) {
    const path = `${folder}/${name}`;
    const stats = lstatSync(root + path);
    yield [path, stats];
    if (stats.isDirectory()) yield* walk(root, path);
  }
}

export const filesIn = (root: string): Files =>
  new Map(Array.from(walk(root), ([path, stats]) => [path, stats.isDirectory() ? null : root + path]));

/** A program cannot set a file's ctime, and a server takes longer to start than the clock takes to tick. */
const stampOf = ({ ino, size, ctimeMs }: Stats): string => `${ino}/${size}/${ctimeMs}`;

/** The data folder of a cluster that is not running. Only the files that differ are ever copied. */
export class DataFolder {
  readonly path: string;
  readonly #copies = new Map<string, { source: string; stamp: string }>();
  readonly #owner: Owner | undefined;

  constructor(path: string, owner?: Owner) {
    this.path = path;
    this.#owner = owner;
    this.#makeFolder(path);
  }

  /** Makes it hold exactly these files, whatever has been done to it. */
  restore(files: Files): void {
    try {
      this.#mend(files);
    } catch (error) {
      if (!errnoOf(error)) throw error;
      // SQL can leave what cannot even be listed, such as a folder without permissions.
      removeFolder(this.path);
      this.#makeFolder(this.path);
      this.#mend(files);
    }
  }

  #mend(files: Files): void {
    const right = new Set(['/']);
    const wrong: string[] = [];
    chmodSync(this.path, 0o700);
    // On Windows, that is not the mode that was asked for.
    const { mode } = lstatSync(this.path);
    for (const [path, stats] of walk(this.path)) {
      const wanted = files.get(path);
      const isRightFolder = wanted === null && stats.isDirectory() && stats.mode === mode;
      if (!right.has(posix.dirname(path))) continue;
      if (isRightFolder || (wanted && this.#sourceOf(path, stats) === wanted)) right.add(path);
      else wrong.push(path);
    }
    for (const path of wrong) removeFolder(this.path + path);
    for (const [path, source] of files) {
      if (right.has(path)) continue;
      const target = this.path + path;
      if (source === null) this.#makeFolder(target);
      else {
        copyFileSync(source, target, constants.COPYFILE_FICLONE);
        this.#handOver(target);
        this.#copies.set(path, { source, stamp: stampOf(lstatSync(target)) });
      }
    }
  }

  /** What it holds now. Files that have changed since they were restored are copied to `folder`. */
  save(folder: string): Files {
    const files = new Map<string, string | null>();
    for (const [path, stats] of walk(this.path)) {
      if (stats.isDirectory()) files.set(path, null);
      else if (stats.isFile())
        files.set(path, this.#sourceOf(path, stats) ?? this.#keep(path, stats, folder));
    }
    return files;
  }

  #makeFolder(path: string): void {
    mkdirSync(path, { mode: 0o700 });
    this.#handOver(path);
  }

  #handOver(path: string): void {
    if (this.#owner) chownSync(path, this.#owner.uid, this.#owner.gid);
  }

  #keep(path: string, stats: Stats, folder: string): string {
    const source = join(folder, encodeURIComponent(path));
    copyFileSync(this.path + path, source, constants.COPYFILE_FICLONE);
    this.#copies.set(path, { source, stamp: stampOf(stats) });
    return source;
  }

  #sourceOf(path: string, stats: Stats): string | undefined {
    const copy = this.#copies.get(path);
    return stats.isFile() && copy?.stamp === stampOf(stats) ? copy.source : undefined;
  }
}
