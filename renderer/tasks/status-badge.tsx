import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { TaskStatus, TaskSummary } from '#shared/task.ts';

/** A task that cannot be read is shown as broken, whatever its status. */
export type Standing = TaskStatus | 'broken';

export const STANDINGS: Record<Standing, { label: string; color: string }> = {
  draft: { label: 'Draft', color: 'gray' },
  valid: { label: 'Valid', color: 'green' },
  approved: { label: 'Approved', color: 'violet' },
  broken: { label: 'Broken', color: 'red' },
};

export const standingOf = (task: TaskSummary): Standing =>
  task.problems.length > 0 ? 'broken' : task.status;

export function StatusBadge({ task }: { task: TaskSummary }): ReactNode {
  const { label, color } = STANDINGS[standingOf(task)];
  return (
    <Badge color={color} size="md" flex="none">
      {label}
    </Badge>
  );
}
