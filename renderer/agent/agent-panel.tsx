import { Button } from '@mantine/core';
import { IconSparkles } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Stage, Task } from '#shared/task.ts';
import { showView } from '../app/navigation.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { Pane } from '../ui/pane.tsx';

export function AgentPanel({ task, stage }: { task: Task; stage: Stage }): ReactNode {
  return (
    <Pane title="Agent" note={`${task.id}, ${stage}`}>
      <EmptyState
        icon={IconSparkles}
        title="Connect a model"
        actions={<Button onClick={() => showView('settings')}>Open Settings</Button>}
      />
    </Pane>
  );
}
