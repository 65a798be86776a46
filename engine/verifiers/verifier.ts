import { join } from 'node:path';
import { TaskwrightError } from '#shared/errors.ts';
import { INSTRUCTION_FILE, isPrivateFile, VERIFIER_FILE } from '#shared/task.ts';
import type { VerifierRun } from '#shared/verdict.ts';
import { insertReferences } from '../sandboxes/references.ts';
import type { Sandbox } from '../sandboxes/sandbox.ts';
import { detectEncoding } from '../support/text.ts';
import { type TaskFiles, type TaskFolder, textOf } from '../workspace/task-folder.ts';
import { parseChecks } from './checks.ts';
import { toMessages } from './messages.ts';
import { type Outcome, type PythonContext, runPython, shorten } from './run-python.ts';

const DEFAULT_TIMEOUT_SECONDS = 30;
const MESSAGES = '.messages.json';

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

/** A task's `verify.py`, run under MCPMark's contract. */
export class Verifier {
  readonly #files: TaskFiles;
  readonly #source: string;
  readonly #timeoutSeconds: number;
  readonly #context: PythonContext;

  constructor(task: Pick<TaskFolder, 'id' | 'files' | 'verifierTimeoutSeconds'>, context: PythonContext) {
    const source = textOf(task.files, VERIFIER_FILE);
    if (source === undefined) {
      throw new TaskwrightError(
        'not-found',
        `The task "${task.id}" has no ${VERIFIER_FILE}. Draft one from its solution, or write one.`,
      );
    }
    this.#files = publicFiles(task.files);
    this.#source = source;
    this.#timeoutSeconds = task.verifierTimeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
    this.#context = context;
  }

  /** Why it is not Python, if it is not. */
  async syntaxError(): Promise<Outcome['error']> {
    const program = { files: this.#files, script: VERIFIER_FILE, timeoutSeconds: DEFAULT_TIMEOUT_SECONDS };
    return (await runPython({ ...program, compileOnly: true }, this.#context)).error;
  }

  /** Judges a sandbox as it is now. The verifier may change it. */
  async judge({ instance, transcript }: Sandbox): Promise<VerifierRun> {
    const instruction = textOf(this.#files, INSTRUCTION_FILE) ?? '';
    const messages = JSON.stringify(toMessages(instruction, transcript, instance.variables));
    const { exitCode, ...outcome } = await runPython(
      {
        files: new Map<string, Buffer | string>([...this.#files, [MESSAGES, messages]]),
        script: VERIFIER_FILE,
        args: instance.verifierSettings.args,
        env: (folder) => ({ ...instance.verifierSettings.env, MCP_MESSAGES: join(folder, MESSAGES) }),
        timeoutSeconds: this.#timeoutSeconds,
      },
      this.#context,
    );
    const verdict = outcome.error ? 'error' : exitCode === 0 ? 'pass' : 'fail';
    // Reports quote what it said, and must not depend on where the sandbox lay.
    const said = insertReferences(outcome, instance.variables);
    const checks = parseChecks(said.stdout, this.#source);
    return { verdict, checks, ...said, stdout: shorten(said.stdout), stderr: shorten(said.stderr) };
  }
}
