import { Checkbox } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';
import type { ImportOutcome } from '#shared/api/exchange.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { flush } from '../editor/unsaved.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Form } from '../ui/form.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { PathField } from '../ui/path-field.tsx';
import { ImportResult } from './import-result.tsx';

export function ImportDialog({ onClose }: { onClose(): void }): ReactNode {
  const [path, setPath] = useState('');
  const [download, setDownload] = useState(false);
  const [replace, setReplace] = useState(false);
  const [outcome, setOutcome] = useState<ImportOutcome>();
  const job = useJob();
  useEffect(() => job.stop, [job.stop]);

  function start(): void {
    if (path.trim() === '') return;
    void job.run(async ({ follow, signal }) => {
      await flush();
      setOutcome(await follow(api.exchange.import({ path: path.trim(), download, replace }, { signal })));
    });
  }

  return (
    <Dialog title="Import" size="lg" onClose={onClose}>
      {outcome ? (
        <ImportResult outcome={outcome} onBack={() => setOutcome(undefined)} onClose={onClose} />
      ) : (
        <Form onSubmit={start}>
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
          <JobProgress job={job} />
          <ErrorAlert error={job.error} />
          <DialogButtons onCancel={onClose}>
            <JobButton job={job} onStart={start} disabled={path.trim() === ''}>
              Import
            </JobButton>
          </DialogButtons>
        </Form>
      )}
    </Dialog>
  );
}
