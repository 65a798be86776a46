import { TaskwrightError } from '#shared/errors.ts';
import type { Label } from '#shared/example.ts';
import type { FileWrite, Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import type { JobContext } from '../api/job.ts';
import { refreshTask, updateTask } from '../tasks/store.ts';
import { offerUndo } from '../ui/undo.tsx';
import { savedTask } from '../verify/store.ts';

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
  offerUndo(done, async () => updateTask({ id: task.id, files: writesBack(before, after) }));
}

function writesBack(before: Task, after: Task): FileWrite[] {
  return Object.keys({ ...before.files, ...after.files }).flatMap((name) => {
    const [old, now] = [before.files[name], after.files[name]];
    if (old?.hash === now?.hash) return [];
    if (old?.text === null)
      throw new TaskwrightError(
        'bad-input',
        `${name} is too large to put back from here. Restore the last revision in Evolve.`,
      );
    return [{ name, text: old?.text ?? null, replaces: now?.hash ?? null }];
  });
}
