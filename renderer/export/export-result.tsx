import { Code, Group, Stack, Text } from '@mantine/core';
import { IconCircleCheckFilled } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Exported } from '#shared/api/exchange.ts';
import { CopyIcon } from '../ui/copy-icon.tsx';

export function ExportResult({ exported, draft }: { exported: Exported; draft: boolean }): ReactNode {
  return (
    <Stack
      component="section"
      aria-label="Exported"
      gap="xs"
      pt="sm"
      style={{ borderTop: '1px solid var(--tw-border)' }}
    >
      <Group gap={6} role="status">
        <IconCircleCheckFilled size={16} color="var(--mantine-color-green-text)" />
        <Text fw={600}>{draft ? 'Exported as a draft' : 'Exported'}</Text>
      </Group>
      <Line label="Task" what="the task's path" text={exported.path} />
      {exported.statePath && <Line label="State" what="the state's path" text={exported.statePath} />}
      <Line label="Run it with" what="the command" text={exported.command} />
    </Stack>
  );
}

function Line({ label, what, text }: { label: string; what: string; text: string }): ReactNode {
  return (
    <div>
      <Text c="dimmed" size="xs" mb={2}>
        {label}
      </Text>
      <Group gap={0} wrap="nowrap" align="flex-start" bdrs={6} bg="var(--mantine-color-gray-light)" p={2}>
        <Code bg="none" flex={1} py={4} style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
          {text}
        </Code>
        <CopyIcon text={text} what={what} />
      </Group>
    </div>
  );
}
