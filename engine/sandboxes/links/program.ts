/// <reference path="./cross-spawn.d.ts" />
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { Socket } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { getDefaultEnvironment } from '@modelcontextprotocol/sdk/client/stdio.js';
import { deserializeMessage, serializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import spawn from 'cross-spawn';
import type { ServerAddress } from '../../environments/server-spec.ts';
import { APART, descendantsOf, killGroup, killTree, reap } from '../../support/processes.ts';
import { errnoOf } from '../../support/system-errors.ts';
import type { Scratch, TemporaryFolder } from '../../workspace/scratch.ts';
import type { Link, Watcher } from './link.ts';

const KEPT = 32_000;
/** How long it has to end once its input is closed, and then once it is told to. */
const FINISH_MS = 2000;
const GRACE_MS = 500;

/** A server on stdio. The SDK's own transport would leave behind what a launcher such as `npx` starts. */
export class ProgramLink implements Link {
  complaints = '';
  readonly transport: Transport = {
    start: async () => {},
    send: async (message) => void this.#child.stdin.write(serializeMessage(message)),
    close: async () => this.transport.onclose?.(),
  };
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #watcher: Watcher;
  readonly #exited: Promise<unknown>;
  readonly #gone: Promise<void>;
  #line = '';
  #isBroken = false;

  private constructor(child: ChildProcessWithoutNullStreams, watcher: Watcher, cleanUp: () => void) {
    this.#child = child;
    this.#watcher = watcher;
    child.stdin.on('error', () => {});
    child.on('error', () => {});
    child.stdout.setEncoding('utf8').on('data', (text: string) => this.#read(text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#note(text);
      watcher.received(text.length);
    });
    const closed = new Promise((resolve) => child.once('close', resolve));
    this.#exited = new Promise((resolve) => child.once('exit', resolve));
    this.#gone = this.#exited.then(async () => {
      killGroup(Number(child.pid));
      await within(GRACE_MS, closed);
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      const { exitCode, signalCode } = child;
      watcher.broke(signalCode ? `It was ended by ${signalCode}.` : `It ended with status ${exitCode}.`);
      cleanUp();
    });
  }

  static async start(
    { command, args, env, cwd }: Extract<ServerAddress, { command: string }>,
    scratch: Scratch,
    watcher: Watcher,
  ): Promise<ProgramLink> {
    if (cwd && !existsSync(cwd)) throw new Error(`There is no folder ${cwd} to run it in.`);
    // Outside the workspace, where `npx` could find someone else's packages and settings.
    const own: TemporaryFolder | undefined = cwd ? undefined : scratch.forSockets();
    try {
      const child = spawn(command, args, {
        cwd: cwd ?? own?.path,
        env: { ...getDefaultEnvironment(), ...env },
        ...APART,
      });
      await once(child, 'spawn');
      const forget = scratch.track(Number(child.pid));
      return new ProgramLink(child, watcher, () => {
        forget();
        own?.[Symbol.dispose]();
      });
    } catch (error) {
      own?.[Symbol.dispose]();
      throw errnoOf(error) === 'ENOENT' ? new Error(`There is no program ${command}.`) : error;
    }
  }

  unref(): void {
    for (const handle of this.#handles()) handle.unref();
  }

  async end(broken: boolean): Promise<void> {
    this.#isBroken = broken;
    const child = this.#child;
    const pid = Number(child.pid);
    const runs = (): boolean => child.exitCode === null && child.signalCode === null;
    for (const handle of this.#handles()) handle.ref();
    // Some may have left its group, and have no parent once it has gone.
    const descendants = runs() ? descendantsOf(pid) : [];
    child.stdin.end();
    if (!broken) await within(FINISH_MS, this.#exited);
    if (runs() && killGroup(pid, 'SIGTERM')) await within(GRACE_MS, this.#exited);
    if (runs()) killTree(pid);
    for (const each of descendants) reap(each);
    await this.#gone;
  }

  #handles(): Pick<Socket, 'ref' | 'unref'>[] {
    const { stdin, stdout, stderr } = this.#child;
    return [this.#child as unknown, stdin, stdout, stderr] as Socket[];
  }

  #note(text: string): void {
    this.complaints = (this.complaints + text).slice(-KEPT);
  }

  #read(text: string): void {
    this.#watcher.received(text.length);
    if (this.#isBroken) return;
    const [first = '', ...rest] = text.split('\n');
    const lines = [this.#line + first, ...rest];
    this.#line = lines.pop() ?? '';
    // The specification forbids banners and logs here, but desktop clients pass over them, so servers print them.
    let stray = '';
    for (const line of lines.filter((each) => each.trim())) {
      if (this.#isBroken) break;
      const message = parse(line);
      if (message) this.transport.onmessage?.(message);
      else stray += `${line}\n`;
    }
    if (stray) this.#note(stray);
  }
}

function parse(line: string): ReturnType<typeof deserializeMessage> | undefined {
  try {
    return /^\s*\{/.test(line) ? deserializeMessage(line.trim()) : undefined;
  } catch {
    return undefined;
  }
}

async function within(ms: number, work: Promise<unknown>): Promise<void> {
  const timer = new AbortController();
  await Promise.race([work, setTimeout(ms, undefined, timer).catch(() => {})]);
  timer.abort();
}
