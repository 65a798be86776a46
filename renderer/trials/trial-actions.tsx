import { Button, Group, Text } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Task } from '#shared/task.ts';
import type { Trial } from '#shared/trial.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { JobBar } from '../ui/job.tsx';
import { ConfirmDialog } from '../ui/job-dialog.tsx';
import { keepTrial, type Role } from './keep.ts';
import { nameOf } from './words.ts';

const ROLES: Record<Role, { short: string; name: string }> = {
  solution: { short: 'Solution', name: 'Keep as the solution' },
  valid: { short: 'Valid', name: 'Keep as a valid example' },
  wrong: { short: 'Wrong', name: 'Keep as a wrong example' },
};

interface Props {
  task: Task;
  trial: Trial;
}

export function KeepButtons({ task, trial }: Props): ReactNode {
  const job = useJob();
  const keep = (role: Role): void => void job.run((context) => keepTrial(task, trial.id, role, context));
  return (
    <>
      <Group gap={4}>
        <Text size="xs" c="dimmed">
          Keep as
        </Text>
        {(Object.keys(ROLES) as Role[])
          .filter((role) => role !== 'solution' || !trial.reference)
          .map((role) => (
            <Button
              key={role}
              aria-label={ROLES[role].name}
              title={ROLES[role].name}
              size="compact-xs"
              variant="default"
              disabled={job.running}
              onClick={() => keep(role)}
            >
              {ROLES[role].short}
            </Button>
          ))}
      </Group>
      <JobBar job={job} />
      <ErrorAlert error={job.error} />
    </>
  );
}

export function RemoveButton({ task, trial }: Props): ReactNode {
  const [asking, setAsking] = useState(false);

  return (
    <>
      <IconButton icon={IconTrash} label="Remove the trial" size={22} onClick={() => setAsking(true)} />
      {asking && (
        <ConfirmDialog
          title="Remove the trial?"
          action="Remove"
          onConfirm={() => api.trial.remove({ task: task.id, trial: trial.id })}
          onClose={() => setAsking(false)}
        >
          <Text>{nameOf(trial)} then counts in no score, and its transcript is gone for good.</Text>
        </ConfirmDialog>
      )}
    </>
  );
}
