import { Group, SegmentedControl, Text, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import type { KeyboardEvent, ReactNode } from 'react';
import type { TaskSummary } from '#shared/task.ts';
import { showTask } from '../app/navigation.ts';
import { useTaskList } from './list-store.ts';
import { STANDINGS, type Standing, standingOf } from './status-badge.tsx';

export function TaskFilters({ tasks, shown }: { tasks: TaskSummary[]; shown: TaskSummary[] }): ReactNode {
  const { query, standing, selected } = useTaskList();

  const choices = [
    { value: 'all' as const, label: 'All', amount: tasks.length },
    ...(Object.keys(STANDINGS) as Standing[]).map((value) => ({
      value,
      label: STANDINGS[value].label,
      amount: tasks.filter((task) => standingOf(task) === value).length,
    })),
  ].filter(({ value, amount }) => amount > 0 || value === standing);

  /** The list can be steered without leaving the search box. */
  function onKeyDown(event: KeyboardEvent): void {
    const current = shown.findIndex(({ id }) => id === selected);
    const target = { ArrowDown: current + 1, ArrowUp: current - 1, Enter: Math.max(current, 0) }[event.key];
    const task = target === undefined ? undefined : shown[target];
    if (!task || event.nativeEvent.isComposing) return;
    event.preventDefault();
    useTaskList.setState({ selected: task.id });
    if (event.key === 'Enter') showTask(task.id);
  }

  return (
    <Group gap="xs" px="sm" pt="sm" pb={6} wrap="nowrap">
      <TextInput
        type="search"
        aria-label="Search tasks"
        placeholder="Search tasks"
        autoFocus
        w={320}
        leftSection={<IconSearch size={14} />}
        value={query}
        onChange={(event) => useTaskList.setState({ query: event.currentTarget.value })}
        onKeyDown={onKeyDown}
      />
      <SegmentedControl<Standing | 'all'>
        aria-label="Status"
        withItemsBorders={false}
        value={standing}
        onChange={(chosen) => useTaskList.setState({ standing: chosen })}
        data={choices.map(({ value, label, amount }) => ({
          value,
          label: (
            <>
              {label}{' '}
              <Text span inherit c="dimmed">
                {amount}
              </Text>
            </>
          ),
        }))}
      />
    </Group>
  );
}
