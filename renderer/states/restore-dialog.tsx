import { notifications } from '@mantine/notifications';
import { type ReactNode, useState } from 'react';
import type { Location } from '#shared/environment.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { StateRef } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { JobDialog } from '../ui/job-dialog.tsx';
import { useEnvironments } from './environments.ts';
import { isAt, LocationField } from './location-field.tsx';

interface RestoreDialogProps {
  state: Required<StateRef>;
  env: string;
  onClose(): void;
}

export function RestoreDialog({ state, env, onClose }: RestoreDialogProps): ReactNode {
  const [to, setTo] = useState('');
  const [chosen, setChosen] = useState<Location>();
  const job = useJob();
  const destinations = useEnvironments().find(({ kind }) => kind === env)?.destinations ?? [];
  const destination = chosen ?? destinations[0];
  if (!destination) return null;
  const title = `${state.name} v${state.version}`;

  const restore = (): Promise<void> =>
    job.run(async ({ follow, signal }) => {
      if (!to.trim()) throw new TaskwrightError('bad-input', 'Say where to restore it to.');
      const restored = await follow(api.state.restore({ state, to: to.trim() }, { signal }));
      notifications.show({ color: 'green', message: `Restored ${title} to ${restored.to}.` });
      onClose();
    });

  return (
    <JobDialog
      title={`Restore ${title}`}
      job={job}
      long
      action="Restore"
      onSubmit={restore}
      onClose={onClose}
    >
      <LocationField
        label={`To the ${destination.label.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())}`}
        choiceLabel="Restore to"
        locations={destinations}
        location={destination}
        disabled={job.running}
        value={to}
        onChoose={(next) => {
          setChosen(next);
          setTo('');
        }}
        onChange={(text) => {
          if (destination.pick)
            setChosen(destinations.find((each) => !each.pick && isAt(each, text)) ?? destination);
          setTo(text);
        }}
      />
    </JobDialog>
  );
}
