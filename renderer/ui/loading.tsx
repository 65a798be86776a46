import { Group, Loader, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** Stands in for a view while that is being read. Centres itself in a flex column. */
export function Loading({ children = 'Loading…' }: { children?: string }): ReactNode {
  return (
    <Group role="status" gap="xs" m="auto" p="sm" wrap="nowrap">
      <Loader size={14} flex="none" />
      <Text c="dimmed">{children}</Text>
    </Group>
  );
}
