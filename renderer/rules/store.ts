import { create } from 'zustand';
import type { Api } from '#shared/api/contract.ts';
import { finish } from '#shared/job.ts';
import type { Output } from '#shared/rule.ts';
import { INSTRUCTION_FILE, type Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { type Query, useQuery } from '../api/query.ts';
import { flush } from '../editor/unsaved.ts';
import { refreshTask, updateTask } from '../tasks/store.ts';
import { savedTask } from '../verify/store.ts';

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

export async function setRule({ id }: Task, rule: NewRule): Promise<void> {
  await flush(id);
  await finish(api.rule.set({ task: id, ...rule }));
  await refreshTask();
}

export async function removeRule({ id }: Task, rule: string): Promise<void> {
  await flush(id);
  await finish(api.rule.remove({ task: id, id: rule }));
  await refreshTask();
}

/** The reason makes the engine keep the instruction as a revision, before and after. */
export async function addToInstruction(task: Task, format: string): Promise<void> {
  const { id, files } = await savedTask(task);
  const before = files[INSTRUCTION_FILE];
  const lineEnd = before?.text?.includes('\r\n') ? '\r\n' : '\n';
  const text = `${before?.text?.trimEnd() ?? ''}\n\n${format.trim()}\n`.replace(/\r?\n/g, lineEnd);
  await updateTask({
    id,
    files: [{ name: INSTRUCTION_FILE, text, replaces: before?.hash ?? null }],
    reason: 'Added an output format to the instruction',
  });
}
