import { notifications } from '@mantine/notifications';
import { type ReactNode, useEffect, useState } from 'react';
import { summariseImport } from '#shared/api/exchange.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { showQueue } from '../app/navigation.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Form } from '../ui/form.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { PathField } from '../ui/path-field.tsx';
import { createWorkspace } from '../workspace/store.ts';

/** A workspace beside the bundle, named after it. */
const folderFor = (bundle: string): string =>
  bundle && `${bundle.replace(/^"|"$/g, '').replace(/(\.bundle)?\.zip$|[\\/]+$/i, '')}-workspace`;

/** For a reviewer who has only a bundle. */
export function OpenBundleDialog({ onClose }: { onClose(): void }): ReactNode {
  const [bundle, setBundle] = useState('');
  const [chosenFolder, setFolder] = useState<string>();
  const folder = chosenFolder ?? folderFor(bundle.trim());
  const ready = bundle.trim() !== '' && folder.trim() !== '';
  const job = useJob();
  useEffect(() => job.stop, [job.stop]);

  function open(): void {
    if (!ready) return;
    void job.run(async ({ follow, signal }) => {
      await api.exchange.checkBundle({ path: bundle.trim() }, { signal });
      await createWorkspace(folder.trim(), { starter: false, ci: false });
      const outcome = await follow(api.exchange.import({ path: bundle.trim() }, { signal }));
      const [skipped] = outcome.skipped;
      notifications.show({ message: [summariseImport(outcome), skipped?.reason].join(' ') });
      showQueue();
      onClose();
    });
  }

  return (
    <Dialog title="Open a bundle" onClose={onClose}>
      <Form onSubmit={open}>
        <PathField
          label="Bundle"
          description="Opening it checks every hash, and runs nothing."
          kind="archive"
          data-autofocus
          value={bundle}
          onChange={setBundle}
          onKeyDown={(event) => event.key === 'Enter' && open()}
        />
        <PathField
          label="Folder"
          description="A workspace is made here, for its tasks and your reviews."
          value={folder}
          onChange={setFolder}
          onKeyDown={(event) => event.key === 'Enter' && open()}
        />
        <JobProgress job={job} />
        <ErrorAlert error={job.error} />
        <DialogButtons onCancel={onClose}>
          <JobButton job={job} onStart={open} disabled={!ready}>
            Open
          </JobButton>
        </DialogButtons>
      </Form>
    </Dialog>
  );
}
