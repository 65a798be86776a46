import { Badge, Button, Group, Text } from '@mantine/core';
import { IconArrowsDiagonal, IconFileDiff } from '@tabler/icons-react';
import { memo, type ReactNode, useState } from 'react';
import { sample } from '#shared/format.ts';
import { type Proposal, staleFiles } from '#shared/proposal.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { FileDiff } from './file-diff.tsx';
import classes from './proposal.module.css';
import { ProposalDialog } from './proposal-dialog.tsx';
import { accept } from './store.ts';

const DECISIONS = {
  accepted: { label: 'Accepted', color: 'green' },
  edited: { label: 'Accepted with edits', color: 'green' },
  rejected: { label: 'Rejected', color: 'gray' },
};

/** A proposal as a diff, with the expert's three choices. Once it is decided, it folds up. */
export const ProposalCard = memo(function ProposalCard({
  task,
  proposal,
}: {
  task: Task;
  proposal: Proposal;
}): ReactNode {
  const { id, status, reason, files, digest } = proposal;
  const [enlarged, setEnlarged] = useState(false);
  const deciding = useJob();
  const pending = status === 'pending';
  const stale = staleFiles(proposal, task);
  const badge = pending ? stale.length > 0 && { label: 'Stale', color: 'yellow' } : DECISIONS[status];

  return (
    <article aria-label="Proposal" className={classes.card} data-pending={pending || undefined}>
      <header className={classes.header}>
        <IconFileDiff size={15} />
        <h3>Proposal</h3>
        {badge && <Badge color={badge.color}>{badge.label}</Badge>}
        <IconButton
          icon={IconArrowsDiagonal}
          label="Show larger"
          size={22}
          onClick={() => setEnlarged(true)}
        />
      </header>
      <p className={classes.reason}>{reason}</p>
      {files.map((file, index) => (
        <FileDiff key={file.name} file={file} open={pending && index === 0} />
      ))}
      {pending && (
        <footer className={classes.footer}>
          {stale.length > 0 ? (
            <Text size="xs" c="var(--mantine-color-yellow-text)">
              {sample(stale)} changed after this was proposed.
            </Text>
          ) : (
            digest !== task.digest && (
              <Text size="xs" c="dimmed">
                Other parts of the task changed after this was proposed.
              </Text>
            )
          )}
          <ErrorAlert error={deciding.error} />
          <Group gap={6}>
            {stale.length === 0 && (
              <Button onClick={() => deciding.run(() => accept(task.id, id))}>Accept</Button>
            )}
            <Button variant="default" onClick={() => setEnlarged(true)}>
              {stale.length > 0 ? 'Compare' : 'Edit'}
            </Button>
            <Button
              variant="default"
              onClick={() => deciding.run(() => api.proposal.reject({ task: task.id, id }))}
            >
              Reject
            </Button>
          </Group>
        </footer>
      )}
      {enlarged && <ProposalDialog task={task} proposal={proposal} onClose={() => setEnlarged(false)} />}
    </article>
  );
});
