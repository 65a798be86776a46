import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { describeChange } from '#shared/diff.ts';
import { describeError } from '#shared/errors.ts';
import { addJudgeCost, type JudgeCost } from '#shared/grading.ts';
import { isPlan } from '#shared/plan.ts';
import type { Mutants } from '#shared/report.ts';
import type { VerifierRun } from '#shared/verdict.ts';
import { diffSnapshots, type Snapshot } from '../environments/snapshot.ts';
import { RefusedWrite } from '../sandboxes/live-writes.ts';
import { type EndState, Sandbox } from '../sandboxes/sandbox.ts';
import { type Job, quietJob } from '../support/job.ts';
import { type Arbiter, arbiterOf } from '../verifiers/arbiter.ts';
import { Demonstration, type ReplayContext } from '../verifiers/demonstration.ts';
import type { Runtime } from '../verifiers/python/program.ts';
import type { Conditions } from '../verifiers/verifier.ts';
import { solutionOf, stateOf, type TaskFolder } from '../workspace/task-folder.ts';
import { CannotRun } from './gate.ts';
import { type Build, Runner } from './runner.ts';

const RUNNERS = Math.min(availableParallelism(), 4);
/** A verifier that hangs on every mutant must not cost its whole timeout each time. */
const PATIENCE = { leastSeconds: 5, timesSolved: 20 };

export interface ValidationContext extends ReplayContext {
  /** Still being looked for while the solution is replayed. */
  python: Promise<Runtime>;
  /** A fresh sandbox and a cold Python for every verdict. */
  plain: boolean;
}

/** A run on the plain path, and what it did to its sandbox. */
export interface Baseline {
  run: VerifierRun;
  changes: string[];
}

/** A task under validation. Gates ask it for what they need, and it says when that is lacking. */
export class Subject implements AsyncDisposable {
  readonly task: TaskFolder;
  readonly job: Job;
  /** How many times the verifier has run. */
  verdicts = 0;
  /** What a model judge has cost so far. */
  judged?: JudgeCost;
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
  readonly #queue = pLimit(RUNNERS);
  readonly #idle: Runner[] = [];
  readonly #baselines = new Map<'untouched' | 'solved', Promise<Baseline>>();
  #initial?: Snapshot;
  #shown?: Promise<Demonstration>;

  constructor(task: TaskFolder, context: ValidationContext) {
    this.task = task;
    this.job = context.job;
    this.#context = context;
  }

  initial(): Snapshot {
    this.#initial ??= needed(() => this.#context.workspace.states.snapshot(stateOf(this.task)));
    return this.#initial;
  }

  async verifier({ resultOnly = false } = {}): Promise<Arbiter> {
    const { workspace, job } = this.#context;
    const python = await this.#context.python;
    const onCost = (cost: JudgeCost): void => {
      this.judged = addJudgeCost(this.judged, cost);
    };
    return needed(() => arbiterOf(this.task, workspace, { python, signal: job.signal, resultOnly, onCost }));
  }

  async demonstration(): Promise<Demonstration> {
    needed(() => [this.initial(), solutionOf(this.task)]);
    this.#shown ??= Demonstration.replay(this.task, this.#context);
    return this.#shown.catch((cause: unknown) => {
      if (!(cause instanceof RefusedWrite)) throw cause;
      throw new CannotRun('Gates never write to a live server, and this task would.', { cause });
    });
  }

  /** The verdicts that all others rest on are given on the plain path. */
  baseline(which: 'untouched' | 'solved'): Promise<Baseline> {
    const baseline = this.#baselines.get(which) ?? this.#runBaseline(which);
    this.#baselines.set(which, baseline);
    return baseline;
  }

  /** The verifier's run on the solved state. */
  async solved(): Promise<VerifierRun> {
    return (await this.baseline('solved')).run;
  }

  /** The demonstration, if the solution passes. Other verdicts say nothing about a verifier until it does. */
  async passing(): Promise<Demonstration> {
    if ((await this.solved()).verdict !== 'pass') throw new CannotRun('The solution must pass first.');
    return this.demonstration();
  }

  /** Waits its turn, so ask for many at once. The end state is built only when its turn comes. */
  judge(build: () => EndState): Promise<VerifierRun> {
    return this.#queue(async () => {
      this.job.signal.throwIfAborted();
      const shown = await this.demonstration();
      const runner = this.#idle.pop() ?? (await this.newRunner());
      try {
        return await runner.judge((sandbox) => shown.relocate(build(), sandbox));
      } finally {
        this.#idle.push(runner);
      }
    });
  }

  /** A runner for the caller alone, who disposes of it. */
  async newRunner(place?: string): Promise<Runner> {
    const [verifier, { durationMs }] = await Promise.all([
      this.verifier({ resultOnly: true }),
      this.solved(),
    ]);
    const patience = Math.max(PATIENCE.leastSeconds, Math.ceil((PATIENCE.timesSolved * durationMs) / 1000));
    return new Runner({
      verifier,
      initial: this.initial(),
      host: this.#context.workspace,
      job: quietJob(this.job.signal),
      plain: this.#context.plain,
      place,
      timeoutSeconds: Math.min(verifier.timeoutSeconds, patience),
      onVerdict: () => this.#count(),
    });
  }

  /** An end state for a runner. `replayed` is the solved state, reached once more. */
  async builder(which: 'untouched' | 'solved' | 'replayed'): Promise<Build> {
    if (which === 'untouched') {
      const { reference } = isPlan(this.task.solution) ? (await this.demonstration()).solved.transcript : {};
      if (reference?.error) throw new CannotRun('The plan must run first.');
      return () => ({ snapshot: this.initial(), transcript: { calls: [], reference } });
    }
    const shown = await this.demonstration();
    const end = which === 'solved' ? shown.solved : await shown.replayAgain(this.#context);
    return (sandbox) => shown.relocate(end, sandbox);
  }

  /** The verdicts on the untouched and the solved state, if the system's clock ran ahead all along. */
  async judgeLater(
    clockShiftSeconds: number,
    conditions: Conditions,
  ): Promise<Record<'untouched' | 'solved', VerifierRun>> {
    const { workspace, actor } = this.#context;
    const job = quietJob(this.job.signal);
    const verifier = await this.verifier();
    await using sandbox = await Sandbox.start(this.initial(), workspace, job, { clockShiftSeconds });
    const judge = (): Promise<VerifierRun> => {
      this.#count();
      return verifier.judge(sandbox, conditions);
    };
    const untouched = await judge();
    await sandbox.endOf(solutionOf(this.task), actor, job);
    return { untouched, solved: await judge() };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // A gate that threw may have left work under way.
    await Promise.allSettled(this.#baselines.values());
    while (this.#queue.activeCount + this.#queue.pendingCount > 0) await setTimeout(10);
    const shown = await this.#shown?.catch(() => undefined);
    await Promise.all([shown, ...this.#idle].map((held) => held?.[Symbol.asyncDispose]()));
  }

  async #runBaseline(which: 'untouched' | 'solved'): Promise<Baseline> {
    const verifier = await this.verifier();
    await using sandbox = await Sandbox.start(this.initial(), this.#context.workspace, this.job);
    const end = (await this.builder(which))(sandbox);
    await sandbox.load(end, this.job);
    const run = await verifier.judge(sandbox).catch((error: unknown) => {
      const { code, message } = describeError(error);
      throw this.task.judge && code === 'missing' ? new CannotRun(message) : error;
    });
    this.#count();
    const changes = await sandbox.snapshot().then(
      (after) => Object.values(diffSnapshots(end.snapshot, after)).flat().map(describeChange),
      () => ['made part of it unreadable'],
    );
    return { run, changes: [...changes, ...(sandbox.lazy?.tampering ?? [])] };
  }

  #count(): void {
    const done = this.verdicts++;
    this.job.report({
      message: `${this.task.id}: verdicts`,
      done,
      total: this.verdicts + this.#queue.pendingCount,
    });
  }
}

function needed<T>(get: () => T): T {
  try {
    return get();
  } catch (error) {
    throw new CannotRun(describeError(error).message, { cause: error });
  }
}
