import type { Label } from '#shared/example.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import type { JobContext } from '../api/job.ts';
import { savedTask } from '../editor/unsaved.ts';
import { offerToPutBack } from '../tasks/put-back.ts';
import { refreshTask } from '../tasks/store.ts';

export type Role = 'solution' | Label;

/** Makes a trial the solution or an example, and offers to put the task's files back. */
export async function keepTrial(
  task: Task,
  trial: string,
  as: Role,
  { follow, signal }: JobContext,
): Promise<void> {
  const before = await savedTask(task);
  const after = await follow(api.trial.keep({ task: task.id, trial, as }, { signal }));
  await refreshTask();
  const done = as === 'solution' ? 'The trial is now the solution.' : `The trial is now a ${as} example.`;
  offerToPutBack(done, before, after);
}
