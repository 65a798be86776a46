import {
  Button,
  type ButtonProps,
  Group,
  type GroupProps,
  Loader,
  Progress,
  Text,
  Tooltip,
} from '@mantine/core';
import { IconPlayerStopFilled } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Activity, Job } from '../api/job.ts';

interface JobButtonProps extends ButtonProps {
  job: Job;
  onStart(): void;
  /** Shown as a tooltip: see `shortcutOf`. */
  shortcut?: string;
}

const STOP: ButtonProps = {
  variant: 'default',
  disabled: false,
  leftSection: <IconPlayerStopFilled size={14} />,
  children: 'Stop',
};

/** Starts a job, and is Stop while it runs. */
export function JobButton({ job, onStart, shortcut, ...props }: JobButtonProps): ReactNode {
  return (
    <Tooltip label={shortcut} disabled={!shortcut || job.running}>
      <Button {...props} {...(job.running && STOP)} onClick={() => (job.running ? job.stop() : onStart())} />
    </Tooltip>
  );
}

/** Progress and Stop, for a job that no single button starts. */
export function JobBar({
  job,
  waiting,
  ...props
}: { job: Activity; waiting?: string } & GroupProps): ReactNode {
  if (!job.running) return null;
  return (
    <Group gap="xs" wrap="nowrap" miw={0} {...props}>
      <Button size="compact-xs" flex="none" {...STOP} onClick={job.stop} />
      <JobProgress job={job} waiting={waiting} />
    </Group>
  );
}

/** What a running job is doing. Until it says so itself, that is `waiting`. */
export function JobProgress({ job, waiting = 'Starting…' }: { job: Activity; waiting?: string }): ReactNode {
  if (!job.running) return null;
  const { message = waiting, done, total } = job.progress ?? {};
  return (
    <Group role="status" gap="xs" wrap="nowrap" miw={0}>
      <Loader size={14} flex="none" />
      <Text c="dimmed" truncate>
        {message}
      </Text>
      {done !== undefined && !!total && (
        <Progress aria-label="Progress" value={(100 * done) / total} size="sm" w={96} flex="none" />
      )}
    </Group>
  );
}
