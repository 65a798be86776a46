import { Button, Group } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { showError } from '../api/errors.ts';
import { createJob, type Job, type JobContext } from '../api/job.ts';
import { JobBar } from './job.tsx';

/** An undo that is over sooner shows nothing. */
const QUICK_MS = 300;

type Undo = (context: JobContext) => Promise<unknown>;

let shown: string | undefined;

/** Says what was just done, and offers to undo it for a while. Returns a function that ends the offer. */
export function offerUndo(done: string, undo: Undo): () => void {
  if (shown) notifications.hide(shown);
  const id = notifications.show({
    autoClose: 15_000,
    message: (
      <Group justify="space-between" wrap="nowrap" c="var(--mantine-color-text)">
        {done}
        <Button
          variant="default"
          flex="none"
          onClick={() => {
            notifications.hide(id);
            void run(undo);
          }}
        >
          Undo
        </Button>
      </Group>
    ),
  });
  shown = id;
  return () => void notifications.hide(id);
}

async function run(undo: Undo): Promise<void> {
  const useUndoing = createJob();
  let id: string | undefined;
  const timer = setTimeout(() => {
    const message = <Undoing useJob={useUndoing} />;
    id = notifications.show({ autoClose: false, withCloseButton: false, message });
  }, QUICK_MS);
  await useUndoing
    .getState()
    .run((context) => undo(context).catch((error) => context.signal.aborted || showError(error)));
  clearTimeout(timer);
  if (id) notifications.hide(id);
}

function Undoing({ useJob }: { useJob(): Job }): ReactNode {
  return <JobBar job={useJob()} waiting="Undoing…" />;
}
