import { notifications } from '@mantine/notifications';
import { type ReactNode, useState } from 'react';
import { summariseImport } from '#shared/api/exchange.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { showQueue } from '../app/navigation.ts';
import { JobDialog } from '../ui/job-dialog.tsx';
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

  function open(): void {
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
    <JobDialog
      title="Open a bundle"
      job={job}
      long
      action="Open"
      ready={ready}
      onSubmit={open}
      onClose={onClose}
    >
      <PathField
        label="Bundle"
        description="Opening it checks every hash, and runs nothing."
        kind="archive"
        data-autofocus
        value={bundle}
        onChange={setBundle}
      />
      <PathField
        label="Folder"
        description="A workspace is made here, for its tasks and your reviews."
        value={folder}
        onChange={setFolder}
      />
    </JobDialog>
  );
}
