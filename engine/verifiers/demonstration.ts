import { isDeepStrictEqual } from 'node:util';
import type { Actor } from '#shared/actor.ts';
import type { Step } from '#shared/calls.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import type { Example, Variation } from '#shared/example.ts';
import { INSTRUCTION_FILE } from '#shared/task.ts';
import { environmentOf } from '../environments/registry.ts';
import { applyInline, inlineDiff, partOf, type Snapshot } from '../environments/snapshot.ts';
import { endBeside, Reference } from '../plans/reference.ts';
import { RefusedWrite } from '../sandboxes/live-writes.ts';
import { expandReferences, insertReferences, toReferences } from '../sandboxes/references.ts';
import { Results } from '../sandboxes/results.ts';
import { type EndState, Sandbox, type SandboxOptions } from '../sandboxes/sandbox.ts';
import type { Job } from '../support/job.ts';
import { solutionOf, stateOf, type TaskFolder, textOf } from '../workspace/task-folder.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Far enough for the year, the month, the day and the weekday all to be others. */
const LATER_SECONDS = 400 * 86_400;
const NOT_YET_RUN = { readOnly: false, result: { failed: false, text: '', media: [] }, durationMs: 0 };

/** An end state, and a sandbox whose clock it belongs to. */
export interface Replay {
  sandbox: Sandbox;
  end: EndState;
}

export interface ReplayContext {
  workspace: Workspace;
  actor: Actor;
  job: Job;
}

/** An example's end state, or why it has none: its diff may no longer fit the solution. */
export type ShownExample = Example &
  ({ end: EndState; misfit?: undefined } | { end?: undefined; misfit: string });

/**
 * What the expert has shown: the solution and the examples, replayed. Drafts, mutants and gates all start from
 * this. Its end states can be read until it is disposed of.
 */
export class Demonstration implements AsyncDisposable {
  readonly task: TaskFolder;
  readonly instruction: string;
  readonly initial: Snapshot;
  readonly solved: EndState;
  readonly examples: ShownExample[] = [];
  /** Where they were all replayed. */
  readonly sandbox: Sandbox;
  readonly context: ReplayContext;
  /** Runs beside each replay, if the solution is a plan. */
  #reference: Reference | undefined;
  #later: Promise<Replay> | undefined;
  #namesPlace: boolean | undefined;

  private constructor(task: TaskFolder, sandbox: Sandbox, solved: EndState, context: ReplayContext) {
    this.context = context;
    this.task = task;
    this.instruction = textOf(task.files, INSTRUCTION_FILE) ?? '';
    this.initial = sandbox.initial;
    this.solved = solved;
    this.sandbox = sandbox;
  }

  static async replay(task: TaskFolder, { workspace, actor, job }: ReplayContext): Promise<Demonstration> {
    const initial = workspace.states.snapshot(stateOf(task));
    const solution = solutionOf(task);
    const sandbox = await Sandbox.start(initial, workspace, job);
    const reference = Reference.of(solution, initial, workspace);
    try {
      const endOf = (steps: readonly Step[]): Promise<EndState> =>
        endBeside(reference, sandbox, steps, { actor, job });
      const shown = new Demonstration(task, sandbox, await endOf(solution), { workspace, actor, job });
      shown.#reference = reference;
      for (const example of task.examples) {
        const blame = (error: unknown): never => {
          throw error instanceof RefusedWrite ? new RefusedWrite(error.message, example.name) : error;
        };
        shown.examples.push(
          example.calls
            ? { ...example, end: await endOf(example.calls).catch(blame) }
            : await shown.#fit(example),
        );
      }
      return shown;
    } catch (error) {
      await using _reference = reference;
      await sandbox[Symbol.asyncDispose]();
      throw error;
    }
  }

  /** The solved state, changed. What is left alone is shared, and not copied. */
  vary({ diff = {}, statements, onInitial, steps, answer }: Variation): EndState {
    const calls = steps?.map((step, at) => ({
      ...step,
      ...NOT_YET_RUN,
      id: at + 1,
      actor: this.context.actor,
    }));
    const transcript = calls ? { ...this.solved.transcript, calls } : this.solved.transcript;
    const snapshot = onInitial ? this.initial : this.solved.snapshot;
    const own = expandReferences(diff, this.sandbox.instance.variables);
    return {
      snapshot: applyInline(snapshot, own, partOf(this.solved.snapshot).objects),
      statements: expandReferences(statements, this.sandbox.instance.variables),
      transcript: answer === undefined ? transcript : { ...transcript, answer: answer ?? undefined },
    };
  }

  /** An end state as another sandbox would hold it, if something in it names this one's place. */
  relocate(end: EndState, target: Sandbox): EndState {
    const { variables } = this.sandbox.instance;
    if (isDeepStrictEqual(variables, target.instance.variables)) return end;
    const namesPlace = ({ snapshot }: EndState): boolean => {
      const diff = inlineDiff(this.initial, snapshot);
      return !isDeepStrictEqual(insertReferences(diff, variables), diff);
    };
    this.#namesPlace ??= [this.solved, ...this.examples.flatMap((example) => example.end ?? [])].some(
      namesPlace,
    );
    if (!this.#namesPlace) return end;
    const portable = toReferences(inlineDiff(this.initial, end.snapshot), variables);
    const diff = expandReferences(portable, target.instance.variables);
    return { ...end, snapshot: applyInline(this.initial, diff, partOf(end.snapshot).objects) };
  }

  /** A fresh copy of the initial state for the caller alone, who disposes of it. */
  newSandbox(options?: SandboxOptions): Promise<Sandbox> {
    return Sandbox.start(this.initial, this.context.workspace, this.context.job, options);
  }

  /** The solution's end state, from a second replay. */
  replayAgain({ actor, job }: ReplayContext): Promise<EndState> {
    return endBeside(this.#reference, this.sandbox, solutionOf(this.task), { actor, job });
  }

  /** The solution's end state with the clock a year on. Undefined where there is no clock that can be shifted. */
  async replayLater(): Promise<Replay | undefined> {
    const clock = await environmentOf(this.initial.env).clock?.();
    if (!clock || clock.lack) return undefined;
    this.#later ??= this.#replayShifted();
    return this.#later;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await using _own = this.sandbox;
    await using _reference = this.#reference;
    await using _later = (await this.#later?.catch(() => undefined))?.sandbox;
  }

  async #replayShifted(): Promise<Replay> {
    const { actor, job } = this.context;
    const sandbox = await this.newSandbox({ clockShiftSeconds: LATER_SECONDS });
    try {
      return { sandbox, end: await sandbox.endOf(solutionOf(this.task), actor, job) };
    } catch (error) {
      await sandbox[Symbol.asyncDispose]();
      throw error;
    }
  }

  async #fit(example: Example): Promise<ShownExample> {
    try {
      const answer =
        example.answer && Results.of(this.initial, this.solved.transcript.calls).fill(example.answer);
      const end = this.vary({ ...example, answer });
      if (!end.statements) return { ...example, end };
      const snapshot = await this.sandbox.inspect(end, (instance) => instance.snapshot());
      return { ...example, end: { snapshot, transcript: end.transcript } };
    } catch (error) {
      if (!(error instanceof TaskwrightError)) throw error;
      return { ...example, misfit: describeError(error).message };
    }
  }
}
