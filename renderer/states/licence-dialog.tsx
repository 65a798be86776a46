import { Autocomplete, Checkbox } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { StateRef } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { JobDialog } from '../ui/job-dialog.tsx';

const COMMON = ['Apache-2.0', 'CC-BY-4.0', 'CC0-1.0', 'MIT', 'Internal use only'];

interface LicenceDialogProps {
  state: Required<StateRef>;
  licence: string | undefined;
  onClose(): void;
}

export function LicenceDialog({ state, licence: current = '', onClose }: LicenceDialogProps): ReactNode {
  const [licence, setLicence] = useState(current);
  const [everyVersion, setEveryVersion] = useState(false);
  const job = useJob();
  const save = (): Promise<void> =>
    job.run(async () => {
      await api.state.set({ state: everyVersion ? { name: state.name } : state, licence });
      onClose();
    });
  return (
    <JobDialog
      title={`Licence of ${state.name} v${state.version}`}
      size="sm"
      job={job}
      action="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <Autocomplete
        label="Licence"
        description="The terms on which its content may be used. Changing it makes no task stale."
        data-autofocus
        openOnFocus={false}
        data={COMMON}
        value={licence}
        onChange={setLicence}
      />
      <Checkbox
        label={`For every version of ${state.name}`}
        checked={everyVersion}
        onChange={(event) => setEveryVersion(event.currentTarget.checked)}
      />
    </JobDialog>
  );
}
