import { describeError, TaskwrightError } from '#shared/errors.ts';
import { formatBytes } from '#shared/format.ts';
import type { Child } from '../../support/child.ts';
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
/** Past its time by this much, a warden takes it that the engine has died, and ends the program itself. */
const ORPHAN_SECONDS = 30;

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
  await using child = await staged.start(python.confinement ? 'warden' : 'launch', {
    listens: run.serve !== undefined,
    env: python.confinement && { TASKWRIGHT_MOST_SECONDS: String(run.timeoutSeconds + ORPHAN_SECONDS) },
  });
  const ending = await supervise(child, run, signal);
  signal.throwIfAborted();
  // It would otherwise count as the verifier's own exit status.
  if (python.confinement && ending.exitCode !== 0 && ending.stderr.startsWith('bwrap: ')) {
    throw new TaskwrightError('broken', `Python could not be confined: ${ending.stderr.trim()}`);
  }
  return staged.outcomeOf(ending);
}

async function supervise(child: Child, { timeoutSeconds, serve }: Run, signal: AbortSignal): Promise<Ending> {
  const started = performance.now();
  const output = { stdout: '', stderr: '' };
  let stopped: string | undefined;
  const stop = (reason: string): void => {
    if (stopped) return;
    stopped = reason;
    child.kill();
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

  const timer = setTimeout(stop, timeoutSeconds * 1000, `It timed out after ${timeoutSeconds} s.`);
  const cancel = (): void => stop('Stopped.');
  signal.addEventListener('abort', cancel);
  if (signal.aborted) cancel();
  const exit = await child.ended.finally(() => {
    clearTimeout(timer);
    signal.removeEventListener('abort', cancel);
  });
  keep('stdout', unfinished);
  return { ...output, ...exit, stopped: stopped ?? exit.stopped, durationMs: performance.now() - started };
}

/** As much of a program's output as is worth showing. */
export function shorten(text: string): string {
  const half = OUTPUT_KEPT / 2;
  return text.length > OUTPUT_KEPT ? `${text.slice(0, half)}\n[...]\n${text.slice(-half)}` : text;
}
