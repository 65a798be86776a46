import type { Report } from '#shared/report.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { createTaskJobs, type Job } from '../api/job.ts';
import { flush } from '../editor/unsaved.ts';
import { refreshTask, useTasks } from '../tasks/store.ts';

const jobOf = createTaskJobs();

/** The digest that the expert last asked about. If they stopped that run, it must not start again by itself. */
export const requested = new Map<string, string | undefined>();

/** Whether the task's report speaks of the task as it is. One from before a gate existed does not. */
export function hasFreshReport({ report, digest, status }: Task): boolean {
  return report?.digest === digest && !(report.valid && status === 'draft');
}

export function useValidation(task: Task): Job {
  const useTaskJob = jobOf(task);
  return useTaskJob();
}

/** Saves what was typed and runs every gate. There is no report if that fails or is stopped. */
export function validate(task: Task): Promise<Report | undefined> {
  return jobOf(task)
    .getState()
    .run(async ({ follow, signal }) => {
      await flush(task.id);
      requested.set(task.path, useTasks.getState().open?.digest);
      const { tasks } = await follow(api.validation.run({ tasks: [task.id] }, { signal }));
      await refreshTask();
      return tasks[0];
    });
}
