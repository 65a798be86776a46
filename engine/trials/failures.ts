import type { Tool } from '#shared/calls.ts';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { count } from '#shared/format.ts';
import { type Trial, verdictOf } from '#shared/trial.ts';
import type { Model } from '../agents/model/model.ts';
import type { Job } from '../support/job.ts';
import { readRevisions } from '../workspace/revisions.ts';
import type { TaskFolder } from '../workspace/task-folder.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { detailOf } from './detail.ts';
import { labelByModel, UnreadableLabel } from './labels/by-model.ts';
import { labelByRule } from './labels/by-rule.ts';
import type { Failure } from './labels/failure.ts';
import { currentQuestion, instructionOf, questionOf } from './question.ts';
import { TrialStore } from './store.ts';

const lacksLabel = (trial: Trial): boolean => verdictOf(trial) === 'fail' && !trial.label;

/** A label that is there stays. */
export function withRuleLabel(workspace: Workspace, task: TaskFolder, trial: Trial, tools?: Tool[]): Trial {
  if (!lacksLabel(trial)) return trial;
  return { ...trial, label: labelByRule({ ...failureOf(workspace, task, trial), tools }) };
}

/** Saves each label as it comes. A trial that cannot be labelled holds up no other, but a failed endpoint stops all. */
export async function labelFailures(
  workspace: Workspace,
  task: TaskFolder,
  model: Model,
  job: Job,
): Promise<{ labelled: number }> {
  const store = new TrialStore(workspace, task.id);
  const failures = store.list().trials.filter(lacksLabel);
  const faults: string[] = [];
  let labelled = 0;
  for (const [done, trial] of failures.entries()) {
    job.report({ message: 'Labelling failures', done, total: failures.length });
    let failure: Failure | undefined;
    try {
      failure = failureOf(workspace, task, trial);
      const label = await labelByModel(failure, model, job.signal);
      const saved = await store.update(trial.id, (now) => (lacksLabel(now) ? { ...now, label } : now));
      if (saved?.label === label) labelled++;
    } catch (error) {
      if (failure && !(error instanceof UnreadableLabel)) throw error;
      faults.push(`${trial.id}: ${describeError(error).message}`);
    }
  }
  if (faults.length === 0) return { labelled };
  throw new TaskwrightError(
    'broken',
    `Labelled ${labelled} of ${count(failures.length, 'failure')}. ${faults[0]}`,
  );
}

function failureOf(workspace: Workspace, task: TaskFolder, trial: Trial): Failure {
  const store = new TrialStore(workspace, task.id);
  const { messages, answer, changes } = detailOf(workspace, store, trial, { patches: 0 });
  return {
    instruction: askedOf(task, trial) ?? messages?.[0]?.text ?? '',
    messages,
    ending: trial.ending,
    checks: trial.grade?.checks ?? [],
    changes: changes.map(({ summary }) => summary),
    answer,
  };
}

/** The instruction as it was when the trial ran. */
function askedOf(task: TaskFolder, { question }: Trial): string | undefined {
  if (question === currentQuestion(task)) return instructionOf(task);
  return readRevisions(task.path).find(
    ({ state, instruction }) => questionOf(state, instruction) === question,
  )?.instruction;
}
