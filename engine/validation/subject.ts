import pLimit from 'p-limit';
import type { Actor } from '#shared/actor.ts';
import { describeError } from '#shared/errors.ts';
import type { Mutants } from '#shared/report.ts';
import type { VerifierRun } from '#shared/verdict.ts';
import type { Snapshot } from '../environments/snapshot.ts';
import { type EndState, Sandbox } from '../sandboxes/sandbox.ts';
import type { Job } from '../support/job.ts';
import { Demonstration } from '../verifiers/demonstration.ts';
import type { Python } from '../verifiers/find-python.ts';
import { Verifier } from '../verifiers/verifier.ts';
import { solutionOf, stateOf, type TaskFolder } from '../workspace/task-folder.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { CannotRun } from './gate.ts';

export interface ValidationContext {
  workspace: Workspace;
  python: Python;
  actor: Actor;
  job: Job;
}

/** A task under validation. Gates ask it for what they need, and it says when that is lacking. */
export class Subject implements AsyncDisposable {
  readonly task: TaskFolder;
  readonly job: Job;
  /** How many times the verifier has run. */
  verdicts = 0;
  /** Filled in by the gate that runs them. */
  mutants: Mutants = {
    total: 0,
    rejected: 0,
    survived: 0,
    waived: 0,
    crashed: 0,
    unscored: 0,
    sampled: false,
    results: [],
  };
  readonly #context: ValidationContext;
  readonly #queue = pLimit(2);
  #shown?: Promise<Demonstration>;
  #solved?: Promise<VerifierRun>;

  constructor(task: TaskFolder, context: ValidationContext) {
    this.task = task;
    this.job = context.job;
    this.#context = context;
  }

  initial(): Snapshot {
    return needed(() => this.#context.workspace.states.snapshot(stateOf(this.task)));
  }

  verifier(): Verifier {
    const { python, workspace, job } = this.#context;
    return needed(() => new Verifier(this.task, { python, scratch: workspace.scratch, signal: job.signal }));
  }

  async demonstration(): Promise<Demonstration> {
    needed(() => [this.initial(), solutionOf(this.task)]);
    this.#shown ??= Demonstration.replay(this.task, this.#context);
    return this.#shown;
  }

  /** The verifier's run on the solved state. */
  solved(): Promise<VerifierRun> {
    this.#solved ??= this.demonstration().then(({ solved }) => this.judge(() => solved));
    return this.#solved;
  }

  /** The demonstration, if the solution passes. Other verdicts say nothing about a verifier until it does. */
  async passing(): Promise<Demonstration> {
    if ((await this.solved()).verdict !== 'pass') throw new CannotRun('The solution must pass first.');
    return this.demonstration();
  }

  /** Waits its turn, so ask for many at once. The end state is built only when its turn comes. */
  judge(build: () => EndState): Promise<VerifierRun> {
    return this.#queue(() => this.#judge(build));
  }

  async #judge(build: () => EndState): Promise<VerifierRun> {
    await using sandbox = await Sandbox.start(this.initial(), this.#context.workspace.scratch, this.job);
    await sandbox.load(build());
    this.verdicts++;
    return await this.verifier().judge(sandbox);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await (await this.#shown?.catch(() => undefined))?.[Symbol.asyncDispose]();
  }
}

function needed<T>(get: () => T): T {
  try {
    return get();
  } catch (error) {
    throw new CannotRun(describeError(error).message, { cause: error });
  }
}
