import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { sha256 } from '../support/hash.ts';
import { identify, isRunning, killTree, reap } from '../support/processes.ts';
import { errnoOf, ifPresent } from '../support/system-errors.ts';
import { Holds } from './holds.ts';
import { Room } from './room.ts';

const CHILDREN = 'children';
/** An empty file, there if the run has had folders for sockets. */
const SOCKETS = 'sockets';
/** A socket's whole path may have 103 bytes on macOS. */
const LONGEST_SOCKET_HOME = 60;

export interface TemporaryFolder extends Disposable {
  readonly path: string;
}

/**
 * The git-ignored `.taskwright/`. Each process keeps its sandboxes and a list of its children in
 * `run/<identity>/`, so that the next one to start can clear up after it, however it ended.
 */
export class Scratch {
  readonly identity = identify(process.pid);
  readonly holds = new Holds(this);
  readonly room = new Room(() => [this.#root, ...(this.#socketHome ? [this.#socketHome] : [])]);
  readonly #root: string;
  readonly #closers: (() => void)[] = [];
  #own: string | undefined;
  /** Once it has been used. */
  #socketHome: string | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  /** A place for what is local to this machine, but outlives the process. */
  path(...parts: string[]): string {
    return join(this.#root, ...parts);
  }

  temporary(purpose: string): TemporaryFolder {
    const path = mkdtempSync(join(this.#ownFolder(), `${purpose}-`));
    return { path, [Symbol.dispose]: () => removeFolder(path) };
  }

  /** Outside the workspace, where a socket's path would be too long. It is reaped like the rest. */
  forSockets(): TemporaryFolder {
    writeFileSync(join(this.#ownFolder(), SOCKETS), '');
    this.#socketHome = socketHome();
    const path = mkdtempSync(join(this.#socketHome, socketPrefix(this.#ownFolder())));
    return { path, [Symbol.dispose]: () => removeFolder(path) };
  }

  /** Notes a child process, until the returned function is called. One that cannot be noted is ended. */
  track(pid: number): () => void {
    try {
      const note = join(this.#ownFolder(), CHILDREN, identify(pid));
      writeFileSync(note, '');
      return () => rmSync(note, { force: true });
    } catch (error) {
      killTree(pid);
      throw error;
    }
  }

  /** A file that goes when this process does. */
  ownFile(name: string): string {
    return join(this.#ownFolder(), name);
  }

  /** The text of that file, for each running process that has one. */
  readEveryones(name: string): string[] {
    return (ifPresent(() => readdirSync(this.path('run'))) ?? [])
      .filter((run) => isRunning(run))
      .flatMap((run) => ifPresent(() => readFileSync(this.path('run', run, name), 'utf8')) ?? []);
  }

  /** Returns whether any process had died without clearing up. */
  reapDead(): boolean {
    const dead = (ifPresent(() => readdirSync(this.path('run'))) ?? []).filter((name) => !isRunning(name));
    for (const name of dead) {
      const folder = this.path('run', name);
      try {
        for (const child of ifPresent(() => readdirSync(join(folder, CHILDREN))) ?? []) reap(child);
        removeRun(folder);
      } catch (error) {
        // What another user left, or another engine is clearing, must not keep the workspace shut.
        if (!errnoOf(error)) throw error;
      }
    }
    return dead.length > 0;
  }

  /** For what is kept warm between sandboxes. */
  onClose(close: () => void): void {
    this.#closers.push(close);
  }

  close(): void {
    for (const close of this.#closers) close();
    if (this.#own) removeRun(this.#own);
    this.#own = undefined;
  }

  // Made on first use, so that a read-only workspace can still be read.
  #ownFolder(): string {
    if (this.#own && existsSync(this.#own)) return this.#own;
    mkdirSync(this.path('run'), { recursive: true });
    const ignore = this.path('.gitignore');
    if (!ifPresent(() => statSync(ignore).size)) writeFileSync(ignore, '*\n');
    const own = mkdtempSync(this.path('run', `${this.identity}-`));
    mkdirSync(join(own, CHILDREN));
    this.#own = own;
    return own;
  }
}

function socketHome(): string {
  const home = realpathSync(tmpdir());
  return process.platform === 'win32' || Buffer.byteLength(home) <= LONGEST_SOCKET_HOME ? home : '/tmp';
}

/** Worked out from the run's name, so that nothing written in a workspace chooses what is removed. */
const socketPrefix = (run: string): string => `tw-${sha256(basename(run)).slice(0, 10)}-`;

function removeRun(run: string): void {
  const [home, prefix] = [ifPresent(socketHome), socketPrefix(run)];
  if (home && existsSync(join(run, SOCKETS)))
    for (const name of readdirSync(home)) if (name.startsWith(prefix)) removeFolder(join(home, name));
  removeFolder(run);
}

/** Also removes what a verifier has made read-only. */
export function removeFolder(path: string): void {
  const remove = (): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  try {
    remove();
  } catch (error) {
    if (errnoOf(error) !== 'EACCES' && errnoOf(error) !== 'EPERM') throw error;
    unlock(path);
    remove();
  }
}

function unlock(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) unlock(join(folder, entry.name));
  }
}
