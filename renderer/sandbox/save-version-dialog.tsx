import { Checkbox, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { count } from '#shared/format.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { announceCapture } from '../states/store.ts';
import { updateTask } from '../tasks/store.ts';
import { JobDialog } from '../ui/job-dialog.tsx';
import { expectSaved } from './drafts.ts';
import { useSandbox } from './store.ts';

export function SaveVersionDialog({ task, onClose }: { task: Task; onClose(): void }): ReactNode {
  const { info, changes } = useSandbox();
  // A solution was recorded on the old version, and these changes may be its own.
  const [move, setMove] = useState(!task.solution?.length);
  const job = useJob();
  if (!info) return null;
  const { id, env, state } = info;

  const save = (): Promise<void> =>
    job.run(async ({ follow, signal }) => {
      expectSaved();
      const captured = await follow(
        api.state.capture({ name: state.name, env, from: `sandbox:${id}` }, { signal }),
      );
      const { name, version } = captured;
      if (move)
        await updateTask({ id: task.id, state: { name, version }, reason: `Moved to ${name} v${version}` });
      announceCapture(captured);
      onClose();
    });

  return (
    <JobDialog
      title={`Save as a new version of ${state.name}`}
      size="sm"
      job={job}
      long
      action="Save version"
      onSubmit={save}
      onClose={onClose}
    >
      <Text>
        It will hold v{state.version} with the sandbox's {count(changes.length, 'change')}. Other tasks keep
        the version that they have.
      </Text>
      <Checkbox
        data-autofocus
        label="Move this task to the new version"
        description="Its sandbox starts afresh from there, and so does every attempt."
        checked={move}
        onChange={(event) => setMove(event.currentTarget.checked)}
      />
    </JobDialog>
  );
}
