import { notifications } from '@mantine/notifications';
import { type ReactNode, useState } from 'react';
import { TaskwrightError } from '#shared/errors.ts';
import type { StateRef } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Form } from '../ui/form.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { PathField } from '../ui/path-field.tsx';

export function RestoreDialog({ state, onClose }: { state: Required<StateRef>; onClose(): void }): ReactNode {
  const [to, setTo] = useState('');
  const job = useJob();
  const title = `${state.name} v${state.version}`;

  const restore = (): Promise<void> =>
    job.run(async ({ follow, signal }) => {
      if (!to.trim()) throw new TaskwrightError('bad-input', 'Choose the folder to write the files to.');
      const restored = await follow(api.state.restore({ state, to: to.trim() }, { signal }));
      notifications.show({ color: 'green', message: `Restored ${title} to ${restored.to}.` });
      onClose();
    });

  function cancel(): void {
    job.stop();
    onClose();
  }

  return (
    <Dialog title={`Restore ${title}`} size={520} onClose={cancel}>
      <Form onSubmit={restore}>
        <PathField
          label="To the folder"
          description="It must be new or empty."
          data-autofocus
          value={to}
          onChange={setTo}
        />
        <JobProgress job={job} />
        <ErrorAlert error={job.error} />
        <DialogButtons onCancel={cancel}>
          <JobButton job={job} onStart={restore}>
            Restore
          </JobButton>
        </DialogButtons>
      </Form>
    </Dialog>
  );
}
