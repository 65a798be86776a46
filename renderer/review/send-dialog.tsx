import { notifications } from '@mantine/notifications';
import { type ReactNode, useState } from 'react';
import { count } from '#shared/format.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { JobDialog } from '../ui/job-dialog.tsx';
import { PathField } from '../ui/path-field.tsx';
import { useWorkspaces } from '../workspace/store.ts';

/** For a reviewer who has only a bundle, and so nowhere to push to. Without `task`, it saves all of their reviews. */
export function SendDialog({ task, onClose }: { task?: string; onClose(): void }): ReactNode {
  const name = `${task?.replaceAll('/', '-') ?? 'all'}.review.yaml`;
  // Beside the workspace, and not in it, where it would end up in git.
  const [to, setTo] = useState(`${useWorkspaces.getState()?.workspace?.path}-${name}`);
  const job = useJob();
  const save = (): Promise<void> =>
    job.run(async () => {
      const { path, tasks } = await api.review.send({ task, to: to.trim() });
      notifications.show({ message: `Saved ${count(tasks.length, 'review')}. Send ${path} to the author.` });
      onClose();
    });
  return (
    <JobDialog
      title={task ? 'Save the review as a file' : 'Save your reviews as one file'}
      job={job}
      action="Save"
      ready={!!to.trim()}
      onSubmit={save}
      onClose={onClose}
    >
      <PathField
        label="File"
        description="It also holds your wrong examples and blind tries. The author imports it."
        data-autofocus
        file={name}
        value={to}
        onChange={setTo}
      />
    </JobDialog>
  );
}
