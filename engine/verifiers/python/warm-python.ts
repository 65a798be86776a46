import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { TaskwrightError } from '#shared/errors.ts';
import type { Child } from '../../support/child.ts';
import {
  MAX_OUTPUT_BYTES,
  type Outcome,
  type Program,
  type PythonContext,
  StagedProgram,
} from './program.ts';

/** The warden keeps the time itself. This is for a warden that has stopped answering. */
const GRACE_MS = 30_000;

/**
 * A confined interpreter that forks one program again and again, which saves starting Python. A fork passes
 * nothing back, and every process that it started is ended, so all that it can leave is files.
 */
export class WarmPython implements AsyncDisposable {
  /** Whether a run has written anywhere, after which the next could tell. */
  tainted = false;
  readonly #staged: StagedProgram;
  readonly #child: Child;
  readonly #context: PythonContext;
  readonly #replies: AsyncIterator<string>;
  readonly #complaints: Promise<string>;

  private constructor(staged: StagedProgram, child: Child, context: PythonContext) {
    this.#staged = staged;
    this.#child = child;
    this.#context = context;
    this.#replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    this.#complaints = text(child.stderr).catch(() => '');
  }

  static async start(program: Program, context: PythonContext): Promise<WarmPython> {
    const staged = new StagedProgram(program, context);
    return new WarmPython(staged, await staged.start('warm', { listens: true }), context);
  }

  async run(timeoutSeconds: number): Promise<Outcome> {
    const { signal, python } = this.#context;
    signal.throwIfAborted();
    const started = performance.now();
    const writable = [...this.#staged.writable, ...(python.confinement?.temporary ?? [])];
    const timer = setTimeout(this.#child.kill, timeoutSeconds * 1000 + GRACE_MS);
    signal.addEventListener('abort', this.#child.kill);
    this.#child.stdin.write(
      `${JSON.stringify({ timeout: timeoutSeconds, output_bytes: MAX_OUTPUT_BYTES, writable })}\n`,
    );
    const reply = await this.#replies.next();
    clearTimeout(timer);
    signal.removeEventListener('abort', this.#child.kill);
    signal.throwIfAborted();
    if (reply.done) {
      this.tainted = true;
      throw new TaskwrightError(
        'broken',
        `The confined Python stopped. ${(await this.#complaints).slice(-1000)}`,
      );
    }
    const { status, traces, ...ending } = JSON.parse(reply.value);
    this.tainted ||= traces;
    return this.#staged.outcomeOf({ ...ending, exitCode: status, durationMs: performance.now() - started });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using _staged = this.#staged;
    // Between runs it is alone, and ends when its input does.
    this.#child.stdin.end();
    await this.#child[Symbol.asyncDispose]();
  }
}
