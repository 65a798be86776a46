import { createInterface } from 'node:readline';
import type { Arguments } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Child } from '../../../support/child.ts';
import { StagedProgram } from '../../../verifiers/python/program.ts';
import { readAsset } from '../../assets.ts';
import type { Host } from '../../environment.ts';

const SCRIPT = 'simulation.py';
const CALL_SECONDS = 10;
const STDERR_KEPT = 2000;

export interface Request {
  /** The handler's file. */
  handler: string;
  arguments: Arguments;
  /** What the tool's schema has against the arguments. */
  complaint?: string;
  /** The user and the clock as JSON, unless they are as the last call left them. */
  state?: string;
}

/** `state` is there if the call changed it. `crash` is the handler's fault, and nobody's failure. */
export type Reply = { failed: boolean; text: string; state?: string } | { crash: string };

/** A confined Python that runs handlers, one call at a time. `assets/simulation.py` is its other half. */
export class Simulator implements AsyncDisposable {
  ended = false;
  readonly #staged: StagedProgram;
  readonly #child: Child;
  readonly #replies: AsyncIterator<string>;
  #complaints = '';

  private constructor(staged: StagedProgram, child: Child) {
    this.#staged = staged;
    this.#child = child;
    this.#replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    child.stderr.setEncoding('utf8').on('data', (text) => {
      this.#complaints = (this.#complaints + text).slice(-STDERR_KEPT);
    });
  }

  static async start(
    handlers: Record<string, string>,
    { scratch, user }: Host,
    signal: AbortSignal,
  ): Promise<Simulator> {
    const code = new Map(Object.entries(handlers).map(([name, source]) => [name, Buffer.from(source)]));
    const python = await user.python(code, signal);
    const files = new Map([...code, [SCRIPT, Buffer.from(readAsset('mcp', SCRIPT))]]);
    const staged = new StagedProgram({ files, script: SCRIPT }, { python, scratch, signal });
    return new Simulator(
      staged,
      await staged.start(python.confinement ? 'warden' : 'launch', { listens: true }),
    );
  }

  async ask(request: Request, signal: AbortSignal): Promise<Reply> {
    const limit = AbortSignal.timeout(CALL_SECONDS * 1000);
    for (const each of [signal, limit]) each.addEventListener('abort', this.#child.kill);
    this.#child.stdin.write(`${JSON.stringify(request)}\n`);
    const line = await this.#replies.next();
    for (const each of [signal, limit]) each.removeEventListener('abort', this.#child.kill);
    if (!line.done) return JSON.parse(line.value);
    this.ended = true;
    signal.throwIfAborted();
    const how = limit.aborted ? `took more than ${CALL_SECONDS} s` : 'ended its Python';
    throw new TaskwrightError('broken', `The handler ${request.handler} ${how}. ${this.#complaints}`.trim());
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using _staged = this.#staged;
    this.#child.kill();
    await this.#child[Symbol.asyncDispose]();
  }
}
