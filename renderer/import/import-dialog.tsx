import { Checkbox } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { ImportOutcome } from '#shared/api/exchange.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { flush } from '../editor/unsaved.ts';
import { JobDialog } from '../ui/job-dialog.tsx';
import { PathField } from '../ui/path-field.tsx';
import { ImportResult } from './import-result.tsx';

export function ImportDialog({ onClose }: { onClose(): void }): ReactNode {
  const [path, setPath] = useState('');
  const [download, setDownload] = useState(false);
  const [replace, setReplace] = useState(false);
  const [outcome, setOutcome] = useState<ImportOutcome>();
  const job = useJob();

  function start(): void {
    void job.run(async ({ follow, signal }) => {
      await flush();
      setOutcome(await follow(api.exchange.import({ path: path.trim(), download, replace }, { signal })));
    });
  }

  return (
    <JobDialog
      title="Import"
      size="lg"
      job={job}
      long
      action="Import"
      ready={path.trim() !== ''}
      onSubmit={start}
      outcome={
        outcome && <ImportResult outcome={outcome} onBack={() => setOutcome(undefined)} onClose={onClose} />
      }
      onClose={onClose}
    >
      <PathField
        label="Path"
        description="A bundle, a review, or a folder of MCPMark's tasks or results. Nothing in it is run."
        kind={['file', 'folder']}
        data-autofocus
        value={path}
        onChange={setPath}
      />
      <Checkbox
        label="Download the published states that are not at hand"
        checked={download}
        onChange={(event) => setDownload(event.currentTarget.checked)}
      />
      <Checkbox
        label="Replace a different task that has the same id, and keep it as a revision"
        checked={replace}
        onChange={(event) => setReplace(event.currentTarget.checked)}
      />
    </JobDialog>
  );
}
