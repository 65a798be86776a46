import { create } from 'zustand';
import { describeError, type ErrorDescription } from '#shared/errors.ts';
import type { TaskSummary } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { coalesce } from '../api/coalesce.ts';
import { useWorkspaces } from '../workspace/store.ts';
import { type Standing, standingOf } from './status-badge.tsx';

interface TaskList {
  /** Null until they have been read. */
  tasks: TaskSummary[] | null;
  error: ErrorDescription | null;
  query: string;
  standing: Standing | 'all';
  selected: string | null;
}

/** Kept while a task is open, so that the list comes back at once, and as it was left. */
export const useTaskList = create<TaskList>(() => ({
  tasks: null,
  error: null,
  query: '',
  standing: 'all',
  selected: null,
}));

export const refreshTaskList = coalesce(async () => {
  try {
    useTaskList.setState({ ...(await api.task.list()), error: null });
  } catch (error) {
    useTaskList.setState({ error: describeError(error) });
  }
});

/** Every word of the query must be somewhere in the task's details. */
export function filterTasks({ tasks, query, standing }: TaskList): TaskSummary[] {
  const words = query.toLowerCase().split(/\s+/);
  return (tasks ?? []).filter((task) => {
    const { id, title, category, tags, author, difficulty, state } = task;
    const text = [id, title, category, ...tags, author, difficulty, state?.name].join('\n').toLowerCase();
    return (
      (standing === 'all' || standingOf(task) === standing) && words.every((word) => text.includes(word))
    );
  });
}

useWorkspaces.subscribe((now, before) => {
  if (now?.workspace?.path !== before?.workspace?.path) useTaskList.setState(useTaskList.getInitialState());
});
