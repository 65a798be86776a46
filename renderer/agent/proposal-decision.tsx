import { Badge, Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { sample } from '#shared/format.ts';
import { type Proposal, staleFiles } from '#shared/proposal.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import classes from './proposal.module.css';
import { accept } from './store.ts';

const DECISIONS = {
  accepted: { label: 'Accepted', color: 'green' },
  edited: { label: 'Accepted with edits', color: 'green' },
  rejected: { label: 'Rejected', color: 'gray' },
};

export interface ProposalProps {
  task: Task;
  proposal: Proposal;
}

export function ProposalBadge({ task, proposal }: ProposalProps): ReactNode {
  const { status } = proposal;
  const badge =
    status === 'pending'
      ? staleFiles(proposal, task).length > 0 && { label: 'Stale', color: 'yellow' }
      : DECISIONS[status];
  return (
    badge && (
      <Badge color={badge.color} flex="none">
        {badge.label}
      </Badge>
    )
  );
}

interface DecisionProps extends ProposalProps {
  labels: { accept: string; open: string; reject: string };
  onOpen(): void;
}

/** The expert's three choices on a pending proposal, and what has changed under it. */
export function Decision({ task, proposal, labels, onOpen }: DecisionProps): ReactNode {
  const { id, digest, report } = proposal;
  const deciding = useJob();
  const stale = staleFiles(proposal, task);
  return (
    <footer className={classes.footer}>
      {stale.length > 0 ? (
        <Text size="xs" c="var(--mantine-color-yellow-text)">
          {sample(stale)} changed after this was proposed.
        </Text>
      ) : (
        digest !== task.digest && (
          <Text size="xs" c="dimmed">
            Other parts of the task changed after this was {report ? 'validated' : 'proposed'}.
          </Text>
        )
      )}
      <ErrorAlert error={deciding.error} />
      <Group gap={6}>
        {stale.length === 0 && (
          <Button disabled={deciding.running} onClick={() => deciding.run(() => accept(task.id, id))}>
            {labels.accept}
          </Button>
        )}
        <Button variant="default" onClick={onOpen}>
          {stale.length > 0 ? 'Compare' : labels.open}
        </Button>
        <Button
          variant="default"
          disabled={deciding.running}
          onClick={() => deciding.run(() => api.proposal.reject({ task: task.id, id }))}
        >
          {labels.reject}
        </Button>
      </Group>
    </footer>
  );
}
