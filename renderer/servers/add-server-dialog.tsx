import { type ReactNode, useState } from 'react';
import type { CapturedState, StateRef } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { CaptureNotes } from '../states/capture-dialog.tsx';
import { announceCapture, showState } from '../states/store.ts';
import { JobDialog } from '../ui/job-dialog.tsx';
import { ServerFields } from './server-fields.tsx';

export function AddServerDialog({ state, onClose }: { state: StateRef; onClose(): void }): ReactNode {
  const [from, setFrom] = useState('');
  const [submitted, setSubmitted] = useState(false);
  const [added, setAdded] = useState<CapturedState>();
  const job = useJob();

  function close(): void {
    onClose();
    showState({ name: state.name });
  }

  async function add(): Promise<void> {
    setSubmitted(true);
    if (!from) return;
    // The page stays on this version until the notes have been read.
    showState(state);
    const saved = await job.run(({ follow, signal }) => follow(api.servers.add({ state, from }, { signal })));
    if (!saved) return;
    if (saved.notes.length > 0) return setAdded(saved);
    announceCapture(saved);
    close();
  }

  return (
    <JobDialog
      title={`Add a server to ${state.name}`}
      job={job}
      long
      action="Add"
      onSubmit={add}
      onClose={close}
      outcome={added && <CaptureNotes state={added} onClose={close} />}
    >
      <ServerFields
        disabled={job.running}
        error={submitted && !from && 'Give the server a name, and a command or a URL.'}
        onChange={setFrom}
      />
    </JobDialog>
  );
}
