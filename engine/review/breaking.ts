import type { Step } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { VerifierRun } from '#shared/verdict.ts';
import { lasting } from '../plans/examples.ts';
import { explainRun } from '../validation/evidence.ts';
import { arbiterOf } from '../verifiers/arbiter.ts';
import { attempt } from '../verifiers/attempt.ts';
import type { ReplayContext } from '../verifiers/demonstration.ts';
import type { Runtime } from '../verifiers/python/program.ts';
import { planExample } from '../workspace/examples.ts';
import { stateOf, type TaskFolder } from '../workspace/task-folder.ts';

type Context = ReplayContext & { python: Runtime };

/** In a fresh sandbox, as the gates will judge an example, and so that the verifier cannot touch the reviewer's. */
export async function judgeSteps(task: TaskFolder, steps: Step[], context: Context): Promise<VerifierRun> {
  const { workspace, python, actor, job } = context;
  const { states } = workspace;
  const verifier = arbiterOf(task, workspace, { python, signal: job.signal });
  return (
    await attempt(states.snapshot(stateOf(task)), steps, verifier, { workspace, actor, job }, task.solution)
  ).run;
}

/** Keeps wrong steps that the verifier accepts as a `wrong` example, so the task is invalid until it rejects them. */
export async function attachBreak(
  task: TaskFolder,
  { calls: steps, note, by }: { calls: Step[]; note: string; by: string },
  context: Context,
): Promise<TaskFolder> {
  const calls = await lasting(task, steps, context);
  const run = await judgeSteps(task, calls, context);
  if (run.verdict !== 'pass') {
    const refusal = 'The verifier does not accept this, so it is not broken by it.';
    throw new TaskwrightError('refused', [refusal, ...explainRun(run)].join('\n'));
  }
  const files = [planExample({ label: 'wrong', note, by, calls }, task.files)];
  return context.workspace.tasks.update(task.id, { by: context.actor, files });
}
