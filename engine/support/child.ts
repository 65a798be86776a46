import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { APART, killGroup, killTree } from './processes.ts';

/** How long what a program started may hold its output open, after the program has ended. */
const LINGER = { steps: 10, ms: 50 };

export interface Command {
  /** The program, then its arguments. */
  words: readonly string[];
  cwd: string;
  /** All that it gets. */
  env: Record<string, string | undefined>;
  /** Whether it reads its standard input, which is otherwise empty. */
  listens: boolean;
}

export interface Exit {
  exitCode: number | null;
  /** Set unless it ended by its own choice, and alone. */
  stopped?: string;
}

/** A program that runs, on this machine or in a container. Disposing of it waits until nothing of it is left. */
export interface Child extends AsyncDisposable {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Settles once all its output has been given. */
  readonly ended: Promise<Exit>;
  kill(): void;
}

/** Notes a process for whoever clears up after a kill, until the returned function is called. */
export interface Tracker {
  track(pid: number): () => void;
}

export async function startChild({ words, cwd, env, listens }: Command, tracker: Tracker): Promise<Child> {
  const [file = '', ...args] = words;
  const child = spawn(file, args, { cwd, env, ...APART });
  await once(child, 'spawn');
  const { stdin, stdout, stderr } = child;
  const pid = Number(child.pid);
  child.once('exit', tracker.track(pid));
  // The program may end without reading its input.
  stdin.on('error', () => {});
  if (!listens) stdin.end();

  const closed = once(child, 'close');
  const ended = once(child, 'exit').then(async ([exitCode, signal]): Promise<Exit> => {
    // In steps: after a busy spell, one timer would fire before the last of its output had been read.
    for (let step = 0; step < LINGER.steps; step++) {
      if (await Promise.race([closed, setTimeout(LINGER.ms, undefined, { ref: false })])) break;
    }
    const leftover = killGroup(pid) ? 'It left a process running.' : undefined;
    for (const stream of [stdin, stdout, stderr]) stream.destroy();
    return { exitCode, stopped: signal ? `It was ended by ${signal}.` : leftover };
  });
  return {
    ...{ stdin, stdout, stderr, ended },
    kill() {
      if (child.exitCode === null && child.signalCode === null) killTree(pid);
    },
    async [Symbol.asyncDispose]() {
      await ended;
    },
  };
}
