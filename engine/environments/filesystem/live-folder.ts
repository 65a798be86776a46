import { type BigIntStats, mkdirSync, readlinkSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { type Job, pacer, quietJob } from '../../support/job.ts';
import { parentOf } from '../../support/paths.ts';
import type { ObjectStore, Stored } from '../../workspace/objects.ts';
import { removeFolder } from '../../workspace/scratch.ts';
import type { Instance, StartContext, VerifierSettings } from '../environment.ts';
import type { ServerSpec } from '../server-spec.ts';
import { modifiedOf, setModified, statOf, walk, writeEntry } from '../shapes/files/disk.ts';
import type { Entry } from '../shapes/files/entries.ts';
import { FileTree } from '../shapes/files/file-tree.ts';
import type { Snapshot } from '../snapshot.ts';
import { Modes } from './modes.ts';
import { filesystemServer } from './server.ts';
import { snapshotOf } from './tree.ts';

/** A file written twice within one tick of the disk's clock keeps its stamp, so a new one is not trusted. */
const SETTLE_MS = 2000;

/** What a file held when it had this stamp. `stored` is whether this instance's own store has that content. */
type Known = Stored & { stamp: string; stored: boolean };

/** A state written out as a real folder. Only files whose stamp has changed are read again. */
export class LiveFolder implements Instance {
  readonly variables: Record<string, string>;
  readonly servers: ServerSpec[];
  readonly verifierSettings: VerifierSettings;
  readonly #root: string;
  readonly #objects: ObjectStore;
  readonly #modes: Modes;
  readonly #known = new Map<string, Known>();

  private constructor(folder: string, objects: ObjectStore) {
    const [root, elsewhere] = [join(folder, 'state'), join(folder, 'elsewhere')];
    mkdirSync(root);
    mkdirSync(elsewhere);
    this.#root = root;
    this.#modes = new Modes(folder);
    this.#objects = objects.layer(join(folder, 'objects'));
    this.variables = { root };
    this.servers = [filesystemServer(root, elsewhere)];
    this.verifierSettings = { args: [], env: { FILESYSTEM_TEST_DIR: root }, folders: [root], sockets: [] };
  }

  static async start(snapshot: Snapshot, { folder, job }: StartContext): Promise<LiveFolder> {
    const instance = new LiveFolder(realpathSync.native(folder), FileTree.of(snapshot).objects);
    await instance.load(snapshot, job);
    return instance;
  }

  async snapshot(): Promise<Snapshot> {
    const entries: [string, Entry][] = [];
    const pace = pacer(quietJob(), 'Reading');
    for (const [path, stats] of this.#walk()) {
      const modified = modifiedOf(stats);
      if (stats.isDirectory()) {
        entries.push([path, { kind: 'folder', modified }]);
      } else {
        const known = this.#recall(path, stats);
        const { hash, size } = known?.stored ? known : await this.#store(path, stats);
        const executable = this.#modes.isExecutable(stats, hash);
        entries.push([path, { kind: 'file', hash, size, executable, modified }]);
      }
      await pace();
    }
    return snapshotOf(entries, this.#objects);
  }

  async load(snapshot: Snapshot, job: Job = quietJob()): Promise<void> {
    const { entries, objects } = FileTree.of(snapshot);
    const pace = pacer(job, 'Writing files', entries.size);
    const right = new Set<string>();
    const wrong: string[] = [];
    const retime = new Set<string>();

    for (const [path, stats] of this.#walk()) {
      const wanted = entries.get(path);
      if (wanted && this.#holds(path, stats, wanted)) right.add(path);
      else wrong.push(path);
      if (stats.isDirectory() && modifiedOf(stats) !== wanted?.modified) retime.add(path);
      await pace(0);
    }
    for (const path of wrong) {
      removeFolder(join(this.#root, path));
      this.#known.delete(path);
      retime.add(parentOf(path));
    }
    let done = 0;
    for (const [path, entry] of entries) {
      await pace(++done);
      if (right.has(path)) continue;
      await writeEntry(this.#root, path, entry, objects);
      retime.add(parentOf(path));
      if (entry.kind === 'folder') retime.add(path);
      else {
        const stats = statOf(join(this.#root, path));
        this.#remember(path, stats, entry);
        this.#modes.note(stats, entry);
      }
    }
    for (const path of retime) {
      const folder = entries.get(path);
      if (folder?.kind === 'folder') setModified(join(this.#root, path), folder.modified);
    }
  }

  async dispose(): Promise<void> {}

  #walk(): Iterable<[string, BigIntStats]> {
    // A tool or a verifier may have taken the root itself away.
    mkdirSync(this.#root, { recursive: true });
    return walk(this.#root);
  }

  #holds(path: string, stats: BigIntStats, wanted: Entry): boolean {
    if (wanted.kind === 'folder') return stats.isDirectory();
    return (
      stats.isFile() &&
      this.#recall(path, stats)?.hash === wanted.hash &&
      modifiedOf(stats) === wanted.modified &&
      (Number(stats.mode) & 0o600) === 0o600 &&
      this.#modes.isExecutable(stats, wanted.hash) === wanted.executable
    );
  }

  /** No tool makes a link or a pipe, but a verifier can: it shows as a file, and is never followed. */
  async #store(path: string, stats: BigIntStats): Promise<Stored> {
    const file = join(this.#root, path);
    const stored = stats.isFile()
      ? await this.#objects.putFile(file, Number(stats.size))
      : this.#objects.put(Buffer.from(stats.isSymbolicLink() ? readlinkSync(file) : ''));
    if (Math.abs(Date.now() - Number(stats.mtimeMs)) > SETTLE_MS) this.#remember(path, stats, stored);
    return stored;
  }

  #remember(path: string, stats: BigIntStats, { hash, size }: Stored): void {
    this.#known.set(path, { hash, size, stamp: stampOf(stats), stored: this.#objects.has(hash) });
  }

  #recall(path: string, stats: BigIntStats): Known | undefined {
    const known = this.#known.get(path);
    return known?.stamp === stampOf(stats) ? known : undefined;
  }
}

const stampOf = ({ ino, size, mtimeNs, ctimeNs }: BigIntStats): string =>
  `${ino}/${size}/${mtimeNs}/${ctimeNs}`;
