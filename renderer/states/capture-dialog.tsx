import { Button, Stack, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { CapturedState } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobProgress } from '../ui/job.tsx';
import { PathField } from '../ui/path-field.tsx';

interface CaptureDialogProps {
  onClose(): void;
  /** The New Task dialog uses this to choose the state. */
  onCaptured?(state: CapturedState): void;
}

/** Open while it is mounted. */
export function CaptureDialog({ onClose, onCaptured }: CaptureDialogProps): ReactNode {
  const [from, setFrom] = useState('');
  const [name, setName] = useState('');
  const job = useJob();

  async function capture(): Promise<void> {
    const state = await job.run(({ follow, signal }) =>
      follow(api.state.capture({ name, env: 'filesystem', from }, { signal })),
    );
    if (!state) return;
    onCaptured?.(state);
    onClose();
  }

  return (
    <Dialog title="Capture a state" onClose={onClose}>
      <Stack gap="sm">
        <PathField label="Source" value={from} onChange={setFrom} />
        <TextInput label="Name" value={name} onChange={(event) => setName(event.currentTarget.value)} />
        <JobProgress job={job} />
        <ErrorAlert error={job.error} />
        <DialogButtons onCancel={onClose}>
          <Button loading={job.running} onClick={capture}>
            Capture
          </Button>
        </DialogButtons>
      </Stack>
    </Dialog>
  );
}
