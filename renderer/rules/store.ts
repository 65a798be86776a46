import { notifications } from '@mantine/notifications';
import { create } from 'zustand';
import type { Api } from '#shared/api/contract.ts';
import { finish } from '#shared/job.ts';
import type { Output } from '#shared/rule.ts';
import { INSTRUCTION_FILE, RULES_FILE, type Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import type { JobContext } from '../api/job.ts';
import { type Query, useQuery } from '../api/query.ts';
import { flush, savedTask } from '../editor/unsaved.ts';
import { updateTask } from '../tasks/store.ts';

export type NewRule = Omit<Parameters<Api['rule']['set']>[0], 'task'>;

/** The place of the output that the expert looked at last, by the task's folder. */
export const usePlaces = create<Record<string, string>>(() => ({}));

/** Every change below alters the task's digest, which reads the outputs again. */
export function useOutputs({ id, digest }: Task): Query<Output[]> {
  return useQuery(
    async (signal) => {
      await flush(id);
      return finish(api.rule.outputs({ task: id }, { signal }));
    },
    [id, digest],
  );
}

export const setRule = (task: Task, rule: NewRule, { follow, signal }: JobContext): Promise<void> =>
  changeRules(task, () => follow(api.rule.set({ task: task.id, ...rule }, { signal })));

export const removeRule = (task: Task, id: string, { follow, signal }: JobContext): Promise<void> =>
  changeRules(task, () => follow(api.rule.remove({ task: task.id, id }, { signal })));

/** Only a drafted verifier follows the rules, so the expert is told when this one stayed as it was. */
async function changeRules(task: Task, change: () => Promise<Output[]>): Promise<void> {
  const before = await savedTask(task);
  await change();
  const { files } = await savedTask(task);
  const changed = Object.keys(files).filter((name) => files[name]?.hash !== before.files[name]?.hash);
  if (changed.length === 1 && changed[0] === RULES_FILE)
    notifications.show({
      message: 'The rule is saved, but the verifier did not change. Only drafted checks follow rules.',
    });
}

/** The reason makes the engine keep the instruction as a revision, before and after. */
export async function addToInstruction(
  task: Task,
  format: string,
  reason = 'Added an output format to the instruction',
): Promise<void> {
  const { id, files } = await savedTask(task);
  const before = files[INSTRUCTION_FILE];
  const lineEnd = before?.text?.includes('\r\n') ? '\r\n' : '\n';
  const text = `${before?.text?.trimEnd() ?? ''}\n\n${format.trim()}\n`.replace(/\r?\n/g, lineEnd);
  await updateTask({
    id,
    files: [{ name: INSTRUCTION_FILE, text, replaces: before?.hash ?? null }],
    reason,
  });
}
