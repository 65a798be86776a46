import { Text } from '@mantine/core';
import { IconAlertCircle, IconInfoCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { CopyIcon } from '../ui/copy-icon.tsx';
import { Notice } from '../ui/notice.tsx';

/** Why a broken task is broken, or what a task lacks, above whichever stage is shown. */
export function TaskProblems({ task }: { task: Task }): ReactNode {
  if (task.problems.length > 0) return <Problems task={task} />;
  // A task that is being written lacks things as a matter of course, and each stage names its next step.
  return task.lacks.length > 0 && (task.origin || !task.state) ? <Lacks task={task} /> : null;
}

function Lacks({ task: { lacks } }: { task: Task }): ReactNode {
  return (
    <Notice role="note" tone="warning" icon={IconInfoCircle}>
      This task lacks {new Intl.ListFormat('en').format(lacks)}. It can be read and edited, but not validated
      yet.
    </Notice>
  );
}

function Problems({ task: { problems, path } }: { task: Task }): ReactNode {
  return (
    <Notice
      role="alert"
      tone="error"
      icon={IconAlertCircle}
      actions={<CopyIcon text={path} what="the folder's path" />}
    >
      {problems.map((problem) => (
        <Text key={problem}>{problem}</Text>
      ))}
      <Text c="dimmed" size="xs">
        The task's files are in {path}. A repair there shows here at once.
      </Text>
    </Notice>
  );
}
