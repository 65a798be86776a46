import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TaskwrightError } from '#shared/errors.ts';
import type { Checkpoints } from '#shared/grading.ts';
import { INSTRUCTION_FILE, isPrivateFile, VERIFIER_FILE } from '#shared/task.ts';
import type { VerifierRun } from '#shared/verdict.ts';
import { referenceFile, unreferenced } from '../plans/verdict.ts';
import { insertReferences } from '../sandboxes/references.ts';
import type { Sandbox } from '../sandboxes/sandbox.ts';
import { detectEncoding } from '../support/text.ts';
import { checkpointsIn } from '../workspace/grading-files.ts';
import { type TaskFiles, type TaskFolder, textOf } from '../workspace/task-folder.ts';
import { scoreOf } from './checkpoints.ts';
import { parseChecks, parseSkipped } from './checks.ts';
import { toMessages } from './messages.ts';
import type { Outcome, Program, PythonContext } from './python/program.ts';
import { runPython, shorten } from './python/run-python.ts';
import { WarmPython } from './python/warm-python.ts';

const DEFAULT_TIMEOUT_SECONDS = 30;
const MESSAGES = 'messages.json';
const REFERENCE = 'reference.json';

/** The instruction, the verifier and its side files: what is exported, and so what a verifier sees. */
export function publicFiles(files: TaskFiles): Map<string, Buffer> {
  const shipped = new Map([...files].filter(([name]) => !isPrivateFile(name)));
  // Neither Python nor MCPMark reads UTF-16.
  for (const name of [INSTRUCTION_FILE, VERIFIER_FILE]) {
    const bytes = shipped.get(name);
    if (bytes && detectEncoding(bytes) !== 'utf-8') shipped.set(name, Buffer.from(textOf(files, name) ?? ''));
  }
  return shipped;
}

/** What may differ from one machine to the next, and must not change a verdict. */
export type Conditions = Pick<Program, 'env' | 'inOwnFolder'>;

/** A verifier that is ready to judge one sandbox many times. */
export interface WarmVerifier extends AsyncDisposable {
  /** Whether a run has left a trace. Neither this nor its sandbox is then fit for another end state. */
  readonly tainted: boolean;
  judge(timeoutSeconds: number): Promise<VerifierRun>;
}

/** A task's `verify.py`, run under MCPMark's contract. */
export class Verifier {
  readonly timeoutSeconds: number;
  readonly #files: TaskFiles;
  readonly #source: string;
  readonly #checkpoints: Checkpoints | undefined;
  readonly #context: PythonContext;
  /** Whether it has been seen to ask an application for something, and so will again. */
  #asks = false;

  constructor(task: Pick<TaskFolder, 'id' | 'files' | 'verifierTimeoutSeconds'>, context: PythonContext) {
    const source = textOf(task.files, VERIFIER_FILE);
    if (source === undefined) {
      throw new TaskwrightError(
        'not-found',
        `The task "${task.id}" has no ${VERIFIER_FILE}. Draft one from its solution, or write one.`,
      );
    }
    this.timeoutSeconds = task.verifierTimeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
    this.#files = publicFiles(task.files);
    this.#source = source;
    this.#checkpoints = checkpointsIn(task.files);
    this.#context = context;
  }

  /** Only a confinement can show that a run left nothing behind for the next. */
  get canStayWarm(): boolean {
    return this.#context.python.confinement?.seesChanges ?? false;
  }

  /** Why it is not Python, if it is not. */
  async syntaxError(): Promise<Outcome['error']> {
    const program = { files: this.#files, script: VERIFIER_FILE, timeoutSeconds: DEFAULT_TIMEOUT_SECONDS };
    return (await runPython({ ...program, compileOnly: true }, this.#context)).error;
  }

  /** Judges a sandbox as it is now, in a Python of its own. The verifier may change the sandbox. */
  async judge(
    sandbox: Sandbox,
    conditions: Conditions = {},
    timeoutSeconds = this.timeoutSeconds,
  ): Promise<VerifierRun> {
    const withheld = unreferenced(sandbox.transcript);
    if (withheld) return withheld;
    using given = this.#context.scratch.temporary('given');
    await this.#prepare(sandbox, given.path);
    const program = await this.#programFor(sandbox, given.path, conditions);
    const outcome = await this.#read(sandbox, () => runPython({ ...program, timeoutSeconds }, this.#context));
    return outcome ? this.#toRun(outcome, sandbox) : this.judge(sandbox, conditions, timeoutSeconds);
  }

  async warm(sandbox: Sandbox, conditions: Conditions = {}): Promise<WarmVerifier> {
    const given = this.#context.scratch.temporary('given');
    const python = await WarmPython.start(
      await this.#programFor(sandbox, given.path, conditions),
      this.#context,
    );
    return {
      get tainted() {
        return python.tainted;
      },
      judge: async (timeoutSeconds) => {
        const withheld = unreferenced(sandbox.transcript);
        if (withheld) return withheld;
        await this.#prepare(sandbox, given.path);
        const outcome = await this.#read(sandbox, () => python.run(timeoutSeconds));
        return outcome ? this.#toRun(outcome, sandbox) : this.judge(sandbox, conditions, timeoutSeconds);
      },
      async [Symbol.asyncDispose]() {
        using _given = given;
        await python[Symbol.asyncDispose]();
      },
    };
  }

  /** Nothing, if it asked an application that was not yet up to date. The next run will find it so. */
  async #read({ lazy }: Sandbox, run: () => Promise<Outcome>): Promise<Outcome | undefined> {
    if (!lazy) return run();
    if (this.#asks) await lazy.catchUp(this.#context.signal);
    const outcome = await lazy.read(run);
    this.#asks ||= !outcome;
    return outcome;
  }

  async #programFor({ instance }: Sandbox, given: string, conditions: Conditions): Promise<Program> {
    const code = [...this.#files]
      .flatMap(([name, bytes]) => (name.endsWith('.py') ? [bytes] : []))
      .join('\n');
    const own = await instance.verifierSettings.forCode?.(code, this.#context.python);
    const {
      args,
      env,
      folders,
      sockets,
      packages,
      readable = [],
      resultFolder,
    } = { ...instance.verifierSettings, ...own };
    return {
      ...conditions,
      files: this.#files,
      script: VERIFIER_FILE,
      args,
      packages,
      env: {
        ...conditions.env,
        ...env,
        ...(resultFolder && { [resultFolder]: given }),
        MCP_MESSAGES: join(given, MESSAGES),
        MCP_REFERENCE: join(given, REFERENCE),
      },
      access: { readable: [given, ...readable], writable: folders, sockets },
    };
  }

  async #prepare({ instance, transcript }: Sandbox, given: string): Promise<void> {
    await instance.beforeVerdict?.();
    const instruction = textOf(this.#files, INSTRUCTION_FILE) ?? '';
    const path = join(given, MESSAGES);
    // ext4 waits for the disk when a file is emptied and written again, but not for a new one.
    rmSync(path, { force: true });
    writeFileSync(path, JSON.stringify(toMessages(instruction, transcript, instance.variables)));
    rmSync(join(given, REFERENCE), { force: true });
    if (transcript.reference) writeFileSync(join(given, REFERENCE), referenceFile(transcript.reference));
  }

  #toRun({ exitCode, ...outcome }: Outcome, { instance }: Sandbox): VerifierRun {
    this.#context.scratch.room.expect(outcome.stdout + outcome.stderr);
    // Whatever the verifier made of a reply that the service would not have given, it is no verdict.
    const gaps = instance.api?.takeGaps() ?? [];
    if (gaps.length > 0) outcome.error = { kind: 'uncovered', message: gaps.join(' ') };
    const verdict = outcome.error ? 'error' : exitCode === 0 ? 'pass' : 'fail';
    // Reports quote what it said, and must not depend on where the sandbox lay.
    const said = insertReferences(outcome, instance.variables);
    const checks = parseChecks(said.stdout, this.#source);
    const unproven = instance.api ? parseSkipped(said.stdout) : [];
    const score = this.#checkpoints && scoreOf({ verdict, checks, unproven }, this.#checkpoints);
    return {
      verdict,
      checks,
      ...(score !== undefined && { score }),
      ...(unproven.length > 0 && { unproven }),
      ...said,
      stdout: shorten(said.stdout),
      stderr: shorten(said.stderr),
    };
  }
}
