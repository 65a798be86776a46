import { Button, Text } from '@mantine/core';
import { IconListCheck } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { State, StateRef, Uses } from '#shared/state.ts';
import { openDialog, showTask } from '../app/navigation.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import type { PanelTab } from '../ui/panel-tabs.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';

export const tasksOn = (uses: Uses | undefined, version: number): string[] =>
  (uses?.tasks ?? []).filter((task) => task.version === version).map(({ id }) => id);

/** The tasks that use one version, and the way to the latest. */
export function usersTab(state: State, version: number, uses: Uses | undefined): PanelTab<'tasks'> {
  const tasks = tasksOn(uses, version);
  const latest = { name: state.name, version: state.version };
  const move = (
    <Button
      size="compact-xs"
      variant="subtle"
      onClick={() => openDialog({ name: 'move-tasks', state: latest, tasks })}
    >
      Move them to v{state.version}…
    </Button>
  );
  return {
    id: 'tasks',
    label: 'Tasks that use it',
    count: tasks.length,
    actions: tasks.length > 0 && version < state.version && move,
    content: uses && (
      <>
        <ErrorAlert error={uses.unreadable[0] ? { message: uses.unreadable[0] } : null} m="xs" />
        <Users state={{ name: state.name, version }} tasks={tasks} />
      </>
    ),
  };
}

function Users({ state, tasks }: { state: StateRef; tasks: string[] }): ReactNode {
  const [selected, setSelected] = useState<string>();
  if (tasks.length === 0) {
    const write = (
      <Button variant="default" onClick={() => openDialog({ name: 'new-task', state })}>
        Write the first…
      </Button>
    );
    return <EmptyState icon={IconListCheck} title="No task uses this version" actions={write} />;
  }
  return (
    <VirtualList<string>
      label="Tasks that use it"
      items={tasks}
      keyOf={(id) => id}
      rowHeight={26}
      selected={selected}
      onSelect={(id) => setSelected(id)}
      onOpen={(id) => showTask(id)}
    >
      {(id) => <Text truncate>{id}</Text>}
    </VirtualList>
  );
}
