import type { Actor } from '#shared/actor.ts';
import type { Step } from '#shared/calls.ts';
import { describeError } from '#shared/errors.ts';
import type { ServerVersion } from '#shared/sandbox.ts';
import type { Snapshot } from '../environments/snapshot.ts';
import type { Job } from '../support/job.ts';
import { type Attempt, attempt } from '../verifiers/attempt.ts';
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
export class Subject {
  readonly task: TaskFolder;
  /** How many times the verifier has run. */
  verdicts = 0;
  servers: ServerVersion[] = [];
  readonly #context: ValidationContext;

  constructor(task: TaskFolder, context: ValidationContext) {
    this.task = task;
    this.#context = context;
  }

  initial(): Snapshot {
    return needed(() => this.#context.workspace.states.snapshot(stateOf(this.task)));
  }

  verifier(): Verifier {
    const { python, workspace, job } = this.#context;
    return needed(() => new Verifier(this.task, { python, scratch: workspace.scratch, signal: job.signal }));
  }

  solution(): Step[] {
    return needed(() => solutionOf(this.task));
  }

  async attempt(steps: readonly Step[]): Promise<Attempt> {
    const { workspace, actor, job } = this.#context;
    const result = await attempt(this.initial(), steps, this.verifier(), {
      scratch: workspace.scratch,
      actor,
      job,
    });
    this.verdicts++;
    this.servers = result.servers;
    return result;
  }
}

function needed<T>(get: () => T): T {
  try {
    return get();
  } catch (error) {
    throw new CannotRun(describeError(error).message, { cause: error });
  }
}
