import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { formatBytes } from '#shared/format.ts';
import { killGroup, killTree } from '../../support/processes.ts';
import {
  type Ending,
  MAX_OUTPUT_BYTES,
  type Outcome,
  type Program,
  type PythonContext,
  StagedProgram,
} from './program.ts';

const OUTPUT_KEPT = 200_000;
const MAX_REQUEST_BYTES = 64_000_000;
/** How long a child may hold the output open after the program has ended. */
const LINGER_MS = 500;

export interface Run extends Program {
  timeoutSeconds: number;
  /** Answers each request, which is a line of output that follows the mark. */
  serve?: { mark: string; answer(request: string): Promise<string> };
}

/** Runs a program in a Python of its own, with caps on time and output, and leaves no process behind. */
export async function runPython(run: Run, context: PythonContext): Promise<Outcome> {
  const { python, signal } = context;
  signal.throwIfAborted();
  using staged = new StagedProgram(run, context);
  const ending = await supervise(await staged.start(python.confinement ? 'warden' : 'launch'), run, signal);
  signal.throwIfAborted();
  // It would otherwise count as the verifier's own exit status.
  if (python.confinement && ending.exitCode !== 0 && ending.stderr.startsWith('bwrap: ')) {
    throw new TaskwrightError('broken', `Python could not be confined: ${ending.stderr.trim()}`);
  }
  return staged.outcomeOf(ending);
}

async function supervise(
  child: ChildProcessWithoutNullStreams,
  { timeoutSeconds, serve }: Run,
  signal: AbortSignal,
): Promise<Ending> {
  const started = performance.now();
  const pid = Number(child.pid);
  const output = { stdout: '', stderr: '' };
  let stopped: string | undefined;
  const stop = (reason: string): void => {
    stopped ??= reason;
    if (child.exitCode === null && child.signalCode === null) killTree(pid);
  };
  const flood = (): void => stop(`It printed more than ${formatBytes(MAX_OUTPUT_BYTES)}.`);
  const keep = (stream: 'stdout' | 'stderr', text: string): void => {
    if (stopped) return;
    output[stream] += text;
    if (output[stream].length > MAX_OUTPUT_BYTES) flood();
  };

  let unfinished = '';
  const converse = ({ mark, answer }: NonNullable<Run['serve']>, text: string): void => {
    const lines = text.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    if (unfinished.length > MAX_REQUEST_BYTES) flood();
    for (const line of lines) {
      const [printed = '', request] = line.split(mark);
      keep('stdout', request === undefined ? `${line}\n` : printed);
      if (request === undefined) continue;
      answer(request).then(
        (reply) => child.stdin.write(`${reply}\n`),
        (error) => stop(describeError(error).message),
      );
    }
  };
  child.stderr.setEncoding('utf8').on('data', (text) => keep('stderr', text));
  child.stdout
    .setEncoding('utf8')
    .on('data', (text) => (serve ? converse(serve, text) : keep('stdout', text)));
  if (!serve) child.stdin.end();

  const timer = globalThis.setTimeout(stop, timeoutSeconds * 1000, `It timed out after ${timeoutSeconds} s.`);
  const cancel = (): void => stop('Stopped.');
  signal.addEventListener('abort', cancel);
  if (signal.aborted) cancel();
  const closed = once(child, 'close');
  await once(child, 'exit');
  clearTimeout(timer);
  signal.removeEventListener('abort', cancel);

  await Promise.race([closed, setTimeout(LINGER_MS, undefined, { ref: false })]);
  keep('stdout', unfinished);
  if (child.signalCode) stopped ??= `It was ended by ${child.signalCode}.`;
  if (killGroup(pid)) stopped ??= 'It left a process running.';
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
  return { ...output, stopped, exitCode: child.exitCode, durationMs: performance.now() - started };
}

/** As much of a program's output as is worth showing. */
export function shorten(text: string): string {
  const half = OUTPUT_KEPT / 2;
  return text.length > OUTPUT_KEPT ? `${text.slice(0, half)}\n[...]\n${text.slice(-half)}` : text;
}
