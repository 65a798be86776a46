import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { PassThrough, type Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { killTree } from '../../../support/processes.ts';
import type { Bubblewrap } from '../../../verifiers/confinement/bubblewrap.ts';
import type { Scratch } from '../../../workspace/scratch.ts';
import { assetPath, readAsset } from '../../assets.ts';
import { type Custody, ownerOf } from './custody.ts';
import type { Installation } from './installation.ts';

/** As in `assets/passwd`. PostgreSQL refuses to run as root. */
const USER_ID = '999';
/** Descriptors: the one that `assets/tether.sh` watches, and the one on which bubblewrap names its child. */
const [TETHER, INFO] = [3, 4];
const SHELL = '/bin/sh';
const COMPLAINTS_KEPT = 4000;
const LAST_WORDS_MS = 100;
const ENV = { PATH: '/usr/bin:/bin', LANG: 'C', TZ: 'UTC' };

type Send = (pid: number, signal: NodeJS.Signals) => unknown;

export interface Launch {
  program: string;
  args: readonly string[];
  readable?: readonly string[];
  writable?: readonly string[];
  env?: Record<string, string>;
}

/** What a cluster's programs are, and how they are run. */
export interface Host {
  installation: Installation;
  custody: Custody;
  scratch: Scratch;
}

/** One of PostgreSQL's programs, which ends with the engine. If it is confined, so does whatever it starts. */
export class Launched {
  readonly child: ChildProcess;
  /** Its exit status, once nothing of it is left. */
  readonly ended: Promise<number | null>;
  /** Its standard output. Node drops what nobody reads yet when a program ends, as a quick one may have. */
  readonly output = new PassThrough();
  /** The end of its standard error. */
  complaints = '';
  readonly #fatal: NodeJS.Signals;
  readonly #send: Send;
  #pid: number | undefined;

  private constructor(child: ChildProcess, fatal: NodeJS.Signals, send: Send) {
    this.#send = send;
    this.child = child;
    this.#fatal = fatal;
    this.ended = new Promise((resolve) => child.once('close', resolve));
    child.stdout?.pipe(this.output);
    child.stdin?.on('error', () => {});
    child.stderr?.on('data', (chunk) => {
      this.complaints = (this.complaints + chunk).slice(-COMPLAINTS_KEPT);
    });
  }

  static async start({ installation, custody, scratch }: Host, launch: Launch): Promise<Launched> {
    const confined = 'wrap' in custody;
    const isServer = launch.program === 'postgres';
    const child = confined ? confine(custody, installation, launch) : release(custody, installation, launch);
    // With nothing around it, only the server itself can end its sessions.
    const fatal = !confined && isServer ? 'SIGQUIT' : 'SIGKILL';
    const launched = new Launched(child, fatal, hasSignals() ? process.kill : throughPgCtl(installation));
    await once(child, 'spawn');
    if (confined) {
      const info = await json(child.stdio[INFO] as Readable).catch(() => ({}));
      launched.#pid = (info as { 'child-pid'?: number })['child-pid'];
    } else {
      launched.#pid = child.pid;
      child.once('exit', () => {
        child.stdio[TETHER]?.destroy();
        // A program that SQL left running holds these open.
        if (isServer) setTimeout(() => child.stdio.map((stream) => stream?.destroy()), LAST_WORDS_MS).unref();
      });
    }
    try {
      void launched.ended.then(scratch.track(Number(child.pid)));
    } catch (error) {
      await launched.stop();
      throw error;
    }
    return launched;
  }

  get running(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  async stop(signal = this.#fatal): Promise<void> {
    try {
      if (this.running && this.#pid) this.#send(this.#pid, signal);
    } catch {
      // It has just ended by itself.
    }
    await this.ended;
  }
}

const hasSignals = (): boolean => process.platform !== 'win32';

/** On Windows, PostgreSQL has signals of its own, which only its own program can send. */
function throughPgCtl({ bin }: Installation): Send {
  return (pid, signal) => {
    const args = ['kill', signal.replace('SIG', ''), String(pid)];
    if (signal === 'SIGKILL' || spawnSync(join(bin, 'pg_ctl'), args, { windowsHide: true }).status !== 0)
      killTree(pid);
  };
}

/** The shell's arguments. */
function tethered(program: string, args: readonly string[]): string[] {
  return ['-c', readAsset('postgres', 'tether.sh'), 'sh', program, ...args];
}

function confine(confinement: Bubblewrap, { bin, folders }: Installation, launch: Launch): ChildProcess {
  const { program, args, readable = [], writable = [], env = {} } = launch;
  // bubblewrap's --die-with-parent misses an engine that ends while the confinement is being set up.
  const [file = '', ...rest] = confinement.wrap([SHELL, ...tethered(join(bin, program), args)], {
    readable: [...folders, ...readable],
    writable,
    sockets: [],
    cwd: '/tmp',
  });
  const own = [
    ...['--uid', USER_ID, '--gid', USER_ID, '--info-fd', String(INFO)],
    ...['--ro-bind', assetPath('postgres', 'passwd'), '/etc/passwd'],
    ...Object.entries(env).flatMap((pair) => ['--setenv', ...pair]),
  ];
  return spawn(file, [...own, ...rest], {
    env: ENV,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe', 'pipe'],
    detached: true,
  });
}

/** Clients stay the user's, since they read the user's dumps. */
function release(custody: Custody, { bin }: Installation, { program, args, env }: Launch): ChildProcess {
  const ownsData = program === 'postgres' || program === 'initdb';
  // Windows has no shell for the tether, and ends a process's children with it.
  if (!hasSignals()) {
    const own = { ...ENV, PATH: bin, COMSPEC: process.env.COMSPEC, ...env };
    return spawn(join(bin, program), args, {
      ...(ownsData && ownerOf(custody)),
      env: own,
      cwd: bin,
      windowsHide: true,
    });
  }
  return spawn(SHELL, tethered(join(bin, program), args), {
    ...(ownsData && ownerOf(custody)),
    env: { ...ENV, ...env },
    cwd: '/',
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    detached: true,
  });
}
