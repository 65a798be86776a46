import { describeError } from '#shared/errors.ts';
import type { Grade, Trial } from '#shared/trial.ts';
import { applyInline } from '../environments/snapshot.ts';
import type { LazyReplay } from '../sandboxes/lazy-replay.ts';
import { expandReferences } from '../sandboxes/references.ts';
import { quietJob } from '../support/job.ts';
import { explain } from '../support/system-errors.ts';
import { lastWordsOf } from '../validation/evidence.ts';
import { Runner } from '../validation/runner.ts';
import { arbiterOf } from '../verifiers/arbiter.ts';
import type { Runtime } from '../verifiers/python/program.ts';
import { stateOf, type TaskFolder } from '../workspace/task-folder.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { verifierOf } from './question.ts';
import { TrialStore } from './store.ts';

const MOST_PRINTED = 1000;

/**
 * Grades one task's trials, one at a time. It works from what is stored and never in a solver's sandbox, so a
 * regrade sees what the first grade saw, and no verifier leaves anything where a later solver could find it.
 */
export class Grader implements AsyncDisposable {
  readonly task: TaskFolder;
  readonly #workspace: Workspace;
  readonly #verifier: string;
  readonly #runner: Runner;

  constructor(workspace: Workspace, task: TaskFolder, python: Runtime, signal: AbortSignal) {
    const { states } = workspace;
    const verifier = arbiterOf(task, workspace, { python, signal });
    this.task = task;
    this.#workspace = workspace;
    this.#verifier = verifierOf(task);
    this.#runner = new Runner({
      verifier,
      initial: states.snapshot(stateOf(task)),
      host: workspace,
      job: quietJob(signal),
      plain: false,
      timeoutSeconds: verifier.timeoutSeconds,
      onVerdict: () => {},
    });
  }

  async grade(trial: Trial): Promise<Grade> {
    const store = new TrialStore(this.#workspace, this.task.id);
    const { diff, answer, reference } = store.end(trial);
    const transcript = { calls: store.calls(trial), answer, reference };
    using folder = this.#workspace.scratch.temporary('grade');
    const objects = this.#workspace.objects.layer(folder.path);
    let replay: LazyReplay | undefined;
    const run = await this.#runner.judge(({ initial, instance, lazy }) => {
      replay = lazy;
      return {
        snapshot: applyInline(initial, expandReferences(diff, instance.variables), objects),
        transcript,
      };
    });
    const { verdict, checks, score, judged, error } = run;
    // The verifier then saw a half-done site, and not what the solver left.
    const divergence = verdict === 'fail' && replay?.divergence(transcript.calls);
    if (divergence) return { verifier: this.#verifier, verdict: 'error', checks, error: divergence };
    const unexplained = verdict === 'fail' && !checks.some(({ status }) => status === 'fail');
    const printed = (unexplained && lastWordsOf(run).join('\n').slice(-MOST_PRINTED)) || undefined;
    return { verifier: this.#verifier, verdict, checks, score, judged, error: error?.message, printed };
  }

  /** A new trial is kept whatever becomes of its grading. With no grade, it waits for a regrade. */
  async tryGrading(trial: Trial): Promise<Trial> {
    if (!trial.end) return trial;
    try {
      return withGrade(trial, await this.grade(trial));
    } catch (error) {
      await this.#runner[Symbol.asyncDispose]();
      return { ...trial, error: `It was not graded. ${describeError(explain(error)).message}` };
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#runner[Symbol.asyncDispose]();
  }
}

/** `flippedFrom` tells of the latest grading only. A label goes once there is no failure to explain. */
export function withGrade(trial: Trial, grade: Grade): Trial {
  const flipped = trial.grade !== undefined && trial.grade.verdict !== grade.verdict;
  return {
    ...trial,
    error: undefined,
    grade,
    flippedFrom: flipped ? trial.grade : undefined,
    label: grade.verdict === 'pass' ? undefined : trial.label,
  };
}
