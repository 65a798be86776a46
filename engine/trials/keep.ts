import type { Actor } from '#shared/actor.ts';
import { type Step, stepsOf } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Label } from '#shared/example.ts';
import { SOLUTION_FILE } from '#shared/task.ts';
import { withoutLiveValues } from '../plans/examples.ts';
import { formatCalls } from '../workspace/call-files.ts';
import { planExample } from '../workspace/examples.ts';
import type { TaskChange } from '../workspace/task-change.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { readsAnswer } from './question.ts';
import { TrialStore } from './store.ts';

/** The change that makes a trial the task's solution, or one of its examples. */
export function planKeeping(
  workspace: Workspace,
  task: TaskFolder,
  { trial: id, as, by, note: given }: { trial: string; as: Label | 'solution'; by: Actor; note?: string },
): TaskChange {
  const store = new TrialStore(workspace, task.id);
  const trial = store.get(id);
  const { answer, reference } = store.end(trial);
  if (trial.state && trial.state.digest !== task.state?.digest) {
    throw new TaskwrightError(
      'conflict',
      `The trial ${id} ran on ${trial.state.name}@${trial.state.version}, which is no longer the task's state. Keep a newer trial.`,
    );
  }
  const steps: Step[] = stepsOf(store.calls(trial));
  // A closing remark that nothing reads would be taken for an answer that the verifier must check.
  if (answer && (steps.length === 0 || readsAnswer(task))) steps.push({ answer });

  const note = given ?? `Trial ${id} by ${trial.model}`;
  const calls = reference ? withoutLiveValues(steps, reference) : steps;
  if (as !== 'solution') return { by, files: [planExample({ label: as, note, calls }, task.files)] };
  if (reference) {
    throw new TaskwrightError(
      'refused',
      `The answer of the trial ${id} will go stale, so it cannot replace the plan. Keep it as a valid example.`,
    );
  }
  if (steps.length === 0) {
    throw new TaskwrightError(
      'bad-input',
      `The trial ${id} changed nothing and gave no answer. Keep another.`,
    );
  }
  return {
    by,
    files: [{ path: SOLUTION_FILE, content: formatCalls(steps) }],
    reason: `${note} became the solution`,
  };
}
