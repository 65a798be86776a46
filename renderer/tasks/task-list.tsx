import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { useQuery } from '../api/query.ts';
import { showTask } from '../app/navigation.ts';
import { VirtualList } from '../ui/virtual-list.tsx';

export function TaskList(): ReactNode {
  const { data } = useQuery(() => api.task.list(), []);
  return (
    <VirtualList
      label="Tasks"
      items={data?.tasks ?? []}
      keyOf={({ id }) => id}
      rowHeight={52}
      selected={null}
      onSelect={({ id }) => showTask(id)}
    >
      {({ title, id }) => `${title} ${id}`}
    </VirtualList>
  );
}
