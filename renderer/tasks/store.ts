import pLimit from 'p-limit';
import { create } from 'zustand';
import type { Api } from '#shared/api/contract.ts';
import { describeError, type ErrorDescription } from '#shared/errors.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { coalesce } from '../api/coalesce.ts';
import { onEngineEvent } from '../api/events.ts';
import { useNavigation } from '../app/navigation.ts';

interface Tasks {
  /** The task that the navigation names, as it is on disk. Null until it has been read. */
  open: Task | null;
  /** Why it cannot be read. */
  error: ErrorDescription | null;
}

export const useTasks = create<Tasks>(() => ({ open: null, error: null }));

const inTurn = pLimit(1);

/**
 * Runs an operation that answers with a task, and shows the answer. These run one at a time, so a
 * slow read never lands on top of a newer write.
 */
export function changeTask(operation: () => Promise<Task>): Promise<Task> {
  return inTurn(async () => {
    const task = await operation();
    if (task.id === useNavigation.getState().taskId) useTasks.setState({ open: task, error: null });
    return task;
  });
}

export function updateTask(change: Parameters<Api['task']['update']>[0]): Promise<Task> {
  return changeTask(() => api.task.update(change));
}

/** Reads the open task again. Events do this by themselves. */
export const refreshTask = coalesce(async () => {
  const { taskId } = useNavigation.getState();
  if (taskId === null) return;
  try {
    await changeTask(() => api.task.show({ id: taskId }));
  } catch (error) {
    if (taskId === useNavigation.getState().taskId)
      useTasks.setState({ open: null, error: describeError(error) });
  }
});

useNavigation.subscribe(({ taskId }, before) => {
  if (taskId === before.taskId) return;
  useTasks.setState({ open: null, error: null });
  void refreshTask();
});
onEngineEvent('tasks', refreshTask);
onEngineEvent('task', ({ id }) => id === useNavigation.getState().taskId && refreshTask());
void refreshTask();
