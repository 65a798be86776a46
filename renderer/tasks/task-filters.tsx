import { Button, Group, Pill, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { Facet, type LibraryRow } from '#shared/library.ts';
import { firstStageOf, showTask } from '../app/navigation.ts';
import { FacetMenu } from '../library/facet-menu.tsx';
import { narrow, narrowTo, search, useTaskList } from './list-store.ts';

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, Enter: 0 };

export function TaskFilters({ rows }: { rows: LibraryRow[] }): ReactNode {
  const { query, filter, only } = useTaskList();
  const isNarrowed = query !== '' || only !== null || Object.values(filter).some(({ length }) => length > 0);

  /** The list can be steered without leaving the search box. */
  async function onKeyDown(event: KeyboardEvent): Promise<void> {
    const step = STEPS[event.key];
    if (step === undefined || event.nativeEvent.isComposing) return;
    event.preventDefault();
    // The key is meant for what was typed, whose answer may be on its way.
    await search();
    const list = useTaskList.getState();
    const shown = narrow(rows, list);
    const task = shown[Math.max(0, shown.findIndex(({ id }) => id === list.selected) + step)];
    if (!task) return;
    useTaskList.setState({ selected: task.id });
    if (step === 0) showTask(task.id, firstStageOf(task));
  }

  return (
    <Group gap={4} px="sm" pt="sm" pb={6}>
      <TextInput
        type="search"
        aria-label="Search tasks"
        placeholder="Search titles, tags and instructions"
        autoFocus
        w={290}
        mr={4}
        leftSection={<IconSearch size={14} />}
        value={query}
        onChange={(event) => {
          useTaskList.setState({ query: event.currentTarget.value });
          void search();
        }}
        onKeyDown={onKeyDown}
      />
      {Facet.options.map((facet) => (
        <FacetMenu key={facet} facet={facet} rows={rows} />
      ))}
      {only && <Pill>{only.label}</Pill>}
      {isNarrowed && (
        <Button variant="subtle" size="compact-xs" onClick={() => narrowTo()}>
          Clear filters
        </Button>
      )}
    </Group>
  );
}
