import { Button } from '@mantine/core';
import { IconStack2 } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { openDialog } from '../app/navigation.ts';
import { EmptyState } from '../ui/empty-state.tsx';

export function StatesView(): ReactNode {
  return (
    <EmptyState
      icon={IconStack2}
      title="States"
      actions={<Button onClick={() => openDialog({ name: 'capture-state' })}>Capture a state</Button>}
    />
  );
}
