import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { formatBytes } from '#shared/format.ts';
import { packagePath } from '../support/package.ts';
import { killGroup, killTree } from '../support/processes.ts';
import { ifPresent } from '../support/system-errors.ts';
import type { Scratch } from '../workspace/scratch.ts';
import { HOW_TO_GET_PYTHON, type Python } from './find-python.ts';

const MAX_OUTPUT_BYTES = 8_000_000;
const OUTPUT_KEPT = 200_000;
/** How long a child that left the process group may hold the output open. */
const DRAIN_MS = 500;
/** All that is passed on from the user's environment, which may hold keys. */
const INHERITED = ['PATH', 'TZ', 'SYSTEMROOT'];

export interface PythonContext {
  python: Python;
  scratch: Scratch;
  signal: AbortSignal;
}

export interface Program {
  /** Written to a folder of their own, so that the program sees nothing else of the task. */
  files: ReadonlyMap<string, Uint8Array | string>;
  script: string;
  compileOnly?: boolean;
  args?: string[];
  /** Is given the folder that the files are in. */
  env?(folder: string): Record<string, string>;
  timeoutSeconds: number;
  /** Answers each request, which is a line of output that follows the mark. */
  serve?: { mark: string; answer(request: string): Promise<string> };
}

export interface Outcome {
  exitCode: number | null;
  /** Set unless the program ended by its own choice. */
  error?: { message: string; line?: number };
  stdout: string;
  stderr: string;
  durationMs: number;
}

/** Runs Python with a clean environment and caps on time and output, and leaves no process behind. */
export async function runPython(
  program: Program,
  { python, scratch, signal }: PythonContext,
): Promise<Outcome> {
  signal.throwIfAborted();
  using folder = scratch.temporary('python');
  const [code, home, note] = [
    join(folder.path, 'task'),
    join(folder.path, 'home'),
    join(folder.path, 'crash.json'),
  ];
  mkdirSync(home);
  for (const [name, content] of program.files) {
    mkdirSync(dirname(join(code, name)), { recursive: true });
    writeFileSync(join(code, name), content);
  }

  const started = performance.now();
  const launch = [packagePath('templates/python/launch.py'), note, program.compileOnly ? 'compile' : 'run'];
  const child = spawn(
    python.executable,
    ['-B', '-u', ...launch, join(code, program.script), ...(program.args ?? [])],
    {
      // As in MCPMark, the working folder is not the task's.
      cwd: home,
      env: { ...cleanEnvironment(home), ...program.env?.(code) },
      detached: process.platform !== 'win32',
    },
  );
  await once(child, 'spawn').catch((error) => {
    throw new TaskwrightError(
      'missing',
      `Python did not start (${describeError(error).message}). ${HOW_TO_GET_PYTHON}`,
    );
  });
  const forget = scratch.track(Number(child.pid));
  const { stopped, ...output } = await supervise(child, program, signal).finally(forget);
  signal.throwIfAborted();

  const killed = stopped ?? (child.signalCode && `It was ended by ${child.signalCode}.`);
  const error = killed ? { message: killed } : readCrash(note);
  // A traceback reads best with the names that the expert knows.
  const stderr = output.stderr.replaceAll(code + sep, '');
  return { exitCode: child.exitCode, error, ...output, stderr, durationMs: performance.now() - started };
}

function cleanEnvironment(home: string): NodeJS.ProcessEnv {
  const inherited = Object.fromEntries(INHERITED.map((name) => [name, process.env[name]]));
  return { ...inherited, HOME: home, TMPDIR: home, TEMP: home, LANG: 'C.UTF-8', PYTHONUTF8: '1' };
}

async function supervise(
  child: ChildProcessWithoutNullStreams,
  { timeoutSeconds, serve }: Program,
  signal: AbortSignal,
): Promise<{ stdout: string; stderr: string; stopped?: string }> {
  const pid = Number(child.pid);
  const output = { stdout: '', stderr: '' };
  let stopped: string | undefined;
  const stop = (reason: string): void => {
    stopped ??= reason;
    if (child.exitCode === null && child.signalCode === null) killTree(pid);
  };
  const keep = (stream: 'stdout' | 'stderr', text: string): void => {
    if (stopped) return;
    output[stream] += text;
    if (output[stream].length > MAX_OUTPUT_BYTES)
      stop(`It printed more than ${formatBytes(MAX_OUTPUT_BYTES)}.`);
  };

  child.stderr.setEncoding('utf8').on('data', (text) => keep('stderr', text));
  // The program may end without reading its input.
  child.stdin.on('error', () => {});
  if (serve) {
    createInterface({ input: child.stdout }).on('line', (line) => {
      const [printed = '', request] = line.split(serve.mark);
      if (request === undefined) return keep('stdout', `${line}\n`);
      keep('stdout', printed);
      serve.answer(request).then(
        (reply) => child.stdin.write(`${reply}\n`),
        (error) => stop(describeError(error).message),
      );
    });
  } else {
    child.stdout.setEncoding('utf8').on('data', (text) => keep('stdout', text));
    child.stdin.end();
  }

  const timer = globalThis.setTimeout(stop, timeoutSeconds * 1000, `It timed out after ${timeoutSeconds} s.`);
  const cancel = (): void => stop('Stopped.');
  signal.addEventListener('abort', cancel);
  if (signal.aborted) cancel();
  const closed = once(child, 'close');
  await once(child, 'exit');
  clearTimeout(timer);
  signal.removeEventListener('abort', cancel);
  killGroup(pid);
  await Promise.race([closed, setTimeout(DRAIN_MS, undefined, { ref: false })]);
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  return { ...output, stopped };
}

/** As much of a program's output as is worth showing. */
export function shorten(text: string): string {
  const half = OUTPUT_KEPT / 2;
  return text.length > OUTPUT_KEPT ? `${text.slice(0, half)}\n[...]\n${text.slice(-half)}` : text;
}

function readCrash(note: string): Outcome['error'] {
  const text = ifPresent(() => readFileSync(note, 'utf8'));
  if (!text) return undefined;
  const { message, line } = JSON.parse(text);
  return { message, line: line ?? undefined };
}
