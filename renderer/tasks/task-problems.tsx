import { Group, Text } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { CopyIcon } from '../ui/copy-icon.tsx';

/** Why a broken task is broken, above whichever stage is shown. */
export function TaskProblems({ task: { problems, path } }: { task: Task }): ReactNode {
  if (problems.length === 0) return null;
  return (
    <Group
      role="alert"
      flex="none"
      gap="xs"
      align="flex-start"
      wrap="nowrap"
      py="xs"
      pl="sm"
      pr="xs"
      mah={140}
      bg="var(--mantine-color-red-light)"
      style={{ overflow: 'auto', overflowWrap: 'anywhere' }}
    >
      <IconAlertCircle size={16} color="var(--mantine-color-red-text)" style={{ marginTop: 2 }} />
      <div style={{ flex: 1 }}>
        {problems.map((problem) => (
          <Text key={problem}>{problem}</Text>
        ))}
        <Text c="dimmed" size="xs">
          The task's files are in {path}. A repair there shows here at once.
        </Text>
      </div>
      <CopyIcon text={path} what="the folder's path" />
    </Group>
  );
}
