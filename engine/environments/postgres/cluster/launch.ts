import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { TaskwrightError } from '#shared/errors.ts';
import { packagePath } from '../../../support/package.ts';
import { findConfinement } from '../../../verifiers/confinement/find.ts';
import type { Scratch } from '../../../workspace/scratch.ts';
import type { Installation } from './installation.ts';

/** As in `templates/postgres/passwd`. PostgreSQL refuses to run as root. */
const USER_ID = '999';
const INFO = 3;
const COMPLAINTS_KEPT = 4000;

export interface Launch {
  program: string;
  args: readonly string[];
  readable?: readonly string[];
  writable?: readonly string[];
  env?: Record<string, string>;
}

/** One of PostgreSQL's programs, confined. Whatever it starts ends with it. */
export class Launched {
  readonly child: ChildProcess;
  /** Its exit status, once nothing of it is left. */
  readonly ended: Promise<number | null>;
  /** The end of its standard error. */
  complaints = '';
  #pid: number | undefined;

  private constructor(child: ChildProcess) {
    this.child = child;
    this.ended = new Promise((resolve) => child.once('close', resolve));
    child.stdin?.on('error', () => {});
    child.stderr?.on('data', (chunk) => {
      this.complaints = (this.complaints + chunk).slice(-COMPLAINTS_KEPT);
    });
  }

  static async start(installation: Installation, launch: Launch, scratch: Scratch): Promise<Launched> {
    const confinement = await findConfinement();
    if (!('wrap' in confinement)) {
      throw new TaskwrightError(
        'missing',
        `PostgreSQL runs only confined, since SQL can read files and run programs. ${confinement.reason} ${confinement.remedy}`,
      );
    }
    const { program, args, readable = [], writable = [], env = {} } = launch;
    const [file = '', ...rest] = confinement.wrap([join(installation.bin, program), ...args], {
      readable: [...installation.folders, ...readable],
      writable,
      sockets: [],
      cwd: '/tmp',
    });
    const own = [
      ...['--uid', USER_ID, '--gid', USER_ID, '--info-fd', String(INFO)],
      ...['--ro-bind', packagePath('templates/postgres/passwd'), '/etc/passwd'],
      ...Object.entries(env).flatMap((pair) => ['--setenv', ...pair]),
    ];
    const child = spawn(file, [...own, ...rest], {
      env: { PATH: '/usr/bin:/bin', LANG: 'C', TZ: 'UTC' },
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
      detached: true,
    });
    const launched = new Launched(child);
    await once(child, 'spawn');
    void launched.ended.then(scratch.track(Number(child.pid)));
    const info = await json(child.stdio[INFO] as Readable).catch(() => ({}));
    launched.#pid = (info as { 'child-pid'?: number })['child-pid'];
    return launched;
  }

  get running(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  async stop(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    try {
      if (this.running && this.#pid) process.kill(this.#pid, signal);
    } catch {
      // It has just ended by itself.
    }
    await this.ended;
  }
}
