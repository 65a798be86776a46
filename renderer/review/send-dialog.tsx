import { notifications } from '@mantine/notifications';
import { type ReactNode, useState } from 'react';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { JobDialog } from '../ui/job-dialog.tsx';
import { PathField } from '../ui/path-field.tsx';
import { useWorkspaces } from '../workspace/store.ts';

/** For a reviewer who has only a bundle, and so nowhere to push to. */
export function SendDialog({ task, onClose }: { task: Task; onClose(): void }): ReactNode {
  const name = `${task.id.replaceAll('/', '-')}.review.yaml`;
  // Beside the workspace, and not in it, where it would end up in git.
  const [to, setTo] = useState(`${useWorkspaces.getState()?.workspace?.path}-${name}`);
  const job = useJob();
  const save = (): Promise<void> =>
    job.run(async () => {
      const { path } = await api.review.send({ task: task.id, to: to.trim() });
      notifications.show({ message: `The review is in ${path}.` });
      onClose();
    });
  return (
    <JobDialog
      title="Save the review as a file"
      job={job}
      action="Save"
      ready={!!to.trim()}
      onSubmit={save}
      onClose={onClose}
    >
      <PathField
        label="File"
        description="It also holds your wrong examples and your blind try. The author imports it."
        data-autofocus
        file={name}
        value={to}
        onChange={setTo}
      />
    </JobDialog>
  );
}
