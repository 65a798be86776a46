import { notifications } from '@mantine/notifications';
import type { Behaviour, BehaviourList } from '#shared/behaviour.ts';
import { finish } from '#shared/job.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import type { JobContext } from '../api/job.ts';
import { type Query, useQuery } from '../api/query.ts';
import { flush, savedTask } from '../editor/unsaved.ts';
import { useEnvironments } from '../states/environments.ts';

/** Whether the task's state takes statements, and so can have behaviours. */
export function useTakesStatements({ env }: Task): boolean {
  return useEnvironments().some((each) => each.kind === env && each.console);
}

/** Every change below alters the task's digest, which reads them again. */
export function useBehaviours({ id, digest }: Task): Query<BehaviourList> {
  return useQuery(
    async (signal) => {
      await flush(id);
      return finish(api.behaviour.list({ task: id }, { signal }));
    },
    [id, digest],
  );
}

export const addBehaviour = (
  task: Task,
  added: { behaviour: Behaviour; replaces?: string },
  { follow, signal }: JobContext,
): Promise<void> => change(task, () => follow(api.behaviour.add({ task: task.id, ...added }, { signal })));

export const removeBehaviour = (task: Task, id: string, { follow, signal }: JobContext): Promise<void> =>
  change(task, () => follow(api.behaviour.remove({ task: task.id, id }, { signal })));

export const restoreProposals = (task: Task, { follow, signal }: JobContext): Promise<void> =>
  change(task, () => follow(api.behaviour.restore({ task: task.id }, { signal })));

async function change(
  task: Task,
  save: () => Promise<{ redrafted: boolean; warnings: string[] }>,
): Promise<void> {
  await savedTask(task);
  const { redrafted, warnings } = await save();
  await savedTask(task);
  if (!redrafted) notifications.show({ color: 'yellow', message: `Saved. ${warnings.join(' ')}` });
}
