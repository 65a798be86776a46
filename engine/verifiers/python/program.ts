import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, sep } from 'node:path';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { VerifierError } from '#shared/verdict.ts';
import { type Child, startChild } from '../../support/child.ts';
import { packagePath } from '../../support/package.ts';
import type { Scratch, TemporaryFolder } from '../../workspace/scratch.ts';
import type { Confinement } from '../confinement/confinement.ts';
import { HOW_TO_GET_PYTHON, type Python } from './find-python.ts';
import { packageFolder } from './packages.ts';

export const MAX_OUTPUT_BYTES = 8_000_000;

/** All that is passed on from the user's environment, which may hold keys. */
const INHERITED = ['TZ', 'SYSTEMROOT'];

/** A Python, and what holds it in. */
export interface Runtime extends Python {
  confinement?: Confinement;
}

export interface PythonContext {
  python: Runtime;
  scratch: Scratch;
  signal: AbortSignal;
}

export interface Program {
  /** Written to a folder of their own, so that the program sees nothing else of the task. */
  files: ReadonlyMap<string, Uint8Array | string>;
  script: string;
  compileOnly?: boolean;
  args?: readonly string[];
  env?: Record<string, string>;
  /** What it may import beyond Python's own library, as pip names it. */
  packages?: readonly string[];
  /** What it may reach besides its own files. */
  access?: { readable?: readonly string[]; writable?: readonly string[]; sockets?: readonly string[] };
  /** As in MCPMark, the working folder is not the script's, unless this is set. */
  inOwnFolder?: boolean;
}

export interface Outcome {
  exitCode: number | null;
  /** Set unless the program ended by its own choice. */
  error?: VerifierError;
  stdout: string;
  stderr: string;
  durationMs: number;
}

/** How a run ended, before its output is read. `stopped` is the cap that it broke. */
export interface Ending extends Omit<Outcome, 'error'> {
  stopped?: string | null;
}

/** A program's files on disk, and the way to start it with a clean environment, confined if that can be. */
export class StagedProgram implements Disposable {
  /** Everywhere that it can leave a trace, if it is confined. */
  readonly writable: string[];
  readonly #program: Program;
  readonly #context: PythonContext;
  readonly #folder: TemporaryFolder;
  readonly #code: string;
  readonly #home: string;
  readonly #mark = randomUUID();

  constructor(program: Program, context: PythonContext) {
    this.#program = program;
    this.#context = context;
    this.#folder = context.scratch.temporary('python');
    this.#code = join(this.#folder.path, 'task');
    this.#home = join(this.#folder.path, 'home');
    this.writable = [this.#folder.path, ...(program.access?.writable ?? [])];
    mkdirSync(this.#home);
    for (const [name, content] of program.files) {
      mkdirSync(dirname(join(this.#code, name)), { recursive: true });
      writeFileSync(join(this.#code, name), content);
    }
  }

  /** `starter` is the file in `templates/python/` that runs the script. */
  async start(
    starter: 'launch' | 'warden' | 'warm',
    { listens, env }: { listens: boolean; env?: Program['env'] },
  ): Promise<Child> {
    const { python, scratch } = this.#context;
    const { script, compileOnly, args = [], access = {}, inOwnFolder } = this.#program;
    const starters = packagePath('templates/python');
    const cwd = inOwnFolder ? dirname(join(this.#code, script)) : this.#home;
    const words = [
      ...[python.executable, '-B', '-u', join(starters, `taskwright_${starter}.py`)],
      ...[this.#mark, compileOnly ? 'compile' : 'run', join(this.#code, script), ...args],
    ];
    const packages = this.#program.packages && (await packageFolder(python, this.#program.packages));
    const readable = [
      ...python.folders,
      starters,
      ...(packages ? [packages] : []),
      ...(access.readable ?? []),
    ];
    const variables = { ...this.#environment(), ...env, ...(packages && { PYTHONPATH: packages }) };
    const command = { words, cwd, env: variables, listens };
    const reach = { readable, writable: this.writable, sockets: access.sockets ?? [] };
    return (python.confinement?.start(command, reach, scratch) ?? startChild(command, scratch)).catch(
      (error) => {
        if (!error.syscall?.startsWith('spawn')) throw error;
        throw new TaskwrightError(
          'missing',
          `Python did not start (${describeError(error).message}). ${HOW_TO_GET_PYTHON}`,
        );
      },
    );
  }

  /** Takes the launcher's note out of what was printed. */
  outcomeOf({ stopped, stderr, ...ending }: Ending): Outcome {
    const notes = new RegExp(`${this.#mark}(.*)\\n`, 'g');
    const note = [...stderr.matchAll(notes)].at(-1)?.[1];
    // A traceback reads best with the names that the expert knows.
    const tidy = (text: string): string => text.replaceAll(this.#code + sep, '');
    const error: VerifierError | undefined = stopped
      ? { kind: 'limit', message: stopped }
      : note
        ? parseNote(note)
        : undefined;
    return {
      ...ending,
      error: error && { ...error, message: tidy(error.message) },
      stderr: tidy(stderr.replace(notes, '')),
    };
  }

  [Symbol.dispose](): void {
    this.#folder[Symbol.dispose]();
  }

  #environment(): NodeJS.ProcessEnv {
    const home = this.#home;
    const { executable, image } = this.#context.python;
    return {
      ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
      PATH: [dirname(executable), '/usr/local/bin', '/usr/bin', '/bin'].join(image ? ':' : delimiter),
      ...{ HOME: home, USERPROFILE: home, TMPDIR: home, TEMP: home, TMP: home },
      ...{ LANG: 'C.UTF-8', PYTHONUTF8: '1', PYTHONHASHSEED: '0' },
      ...this.#program.env,
    };
  }
}

function parseNote(note: string): VerifierError {
  try {
    const { line, ...rest } = JSON.parse(note);
    return VerifierError.parse({ ...rest, line: line ?? undefined });
  } catch {
    return { kind: 'crash', message: 'It crashed.' };
  }
}
