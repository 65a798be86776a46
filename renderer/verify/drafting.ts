import { notifications } from '@mantine/notifications';
import { useState } from 'react';
import { type Task, VERIFIER_FILE } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { type Job, useJob } from '../api/job.ts';
import { savedTask } from '../editor/unsaved.ts';
import { updateTask } from '../tasks/store.ts';
import { runVerifier } from './store.ts';

/** Drafted files that differ from the task's own. */
export interface Draft {
  /** As it was when they were drafted. */
  task: Task;
  files: { name: string; text: string }[];
}

export interface Drafting {
  job: Job;
  start(): void;
  /** A draft that would replace something, and so waits for the expert. */
  pending: Draft | undefined;
  dismiss(): void;
}

export function useDrafting(shown: Task): Drafting {
  const job = useJob();
  const [pending, setPending] = useState<Draft>();
  const start = (): void =>
    void job.run(async ({ follow, signal }) => {
      const task = await savedTask(shown);
      const drafted = await follow(api.verifier.draft({ task: task.id }, { signal }));
      const files = Object.entries(drafted.files)
        .filter(([name, text]) => task.files[name]?.text !== text)
        .map(([name, text]) => ({ name, text }));
      if (files.length === 0)
        notifications.show({ message: 'The verifier is already what a draft would be.' });
      else if (files.some(({ name }) => task.files[name])) setPending({ task, files });
      else await acceptDraft({ task, files });
    });
  return { job, start, pending, dismiss: () => setPending(undefined) };
}

/** The reason makes the engine keep what was there as a revision. */
export async function acceptDraft({ task, files }: Draft): Promise<void> {
  const writes = files.map((file) => ({ ...file, replaces: task.files[file.name]?.hash ?? null }));
  await updateTask({ id: task.id, files: writes, reason: 'Drafted the verifier from the solution' });
  runVerifier(task);
}

export async function startBlank({ id }: Task): Promise<void> {
  const text = await api.verifier.template({ task: id });
  await updateTask({ id, files: [{ name: VERIFIER_FILE, text, replaces: null }] });
}
