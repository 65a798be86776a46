import { Button, Checkbox, Combobox, Group, Text, useCombobox } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { FACETS, type Facet, type LibraryRow, labelOf, tally } from '#shared/library.ts';
import { narrow, useTaskList } from '../tasks/list-store.ts';

const MOST_OPTIONS = 50;

interface FacetProps {
  facet: Facet;
  rows: LibraryRow[];
}

/** Narrows the list to the tasks with any of the ticked values. */
export function FacetMenu({ facet, rows }: FacetProps): ReactNode {
  const ticked = useTaskList(({ filter }) => filter[facet]) ?? [];
  const [typed, setTyped] = useState('');
  const combobox = useCombobox({
    onDropdownOpen: () => combobox.focusSearchInput(),
    onDropdownClose: (by) => {
      setTyped('');
      if (by === 'keyboard') combobox.focusTarget();
    },
  });
  const { label } = FACETS[facet];
  const [first] = ticked;

  function toggle(value: string): void {
    const values = ticked.includes(value) ? ticked.filter((other) => other !== value) : [...ticked, value];
    useTaskList.setState(({ filter }) => ({ filter: { ...filter, [facet]: values } }));
  }

  return (
    <Combobox store={combobox} width={260} position="bottom-start" shadow="md" onOptionSubmit={toggle}>
      <Combobox.Target withAriaAttributes={false} withKeyboardNavigation={false}>
        <Button
          size="compact-xs"
          maw={240}
          color={first ? undefined : 'gray'}
          variant={first ? 'light' : 'subtle'}
          aria-haspopup="listbox"
          aria-expanded={combobox.dropdownOpened}
          rightSection={<IconChevronDown size={12} />}
          onClick={() => combobox.toggleDropdown()}
        >
          {first ? `${label}: ${ticked.length > 1 ? ticked.length : labelOf(facet, first)}` : label}
        </Button>
      </Combobox.Target>
      <Combobox.Dropdown>
        <Combobox.Search
          aria-label={`Find in ${label}`}
          placeholder="Find"
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        <Combobox.Options mah={320} style={{ overflowY: 'auto' }} aria-label={label}>
          {combobox.dropdownOpened && <Choices facet={facet} rows={rows} typed={typed} />}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}

/** Each counts the tasks that the other filters let through. */
function Choices({ facet, rows, typed }: FacetProps & { typed: string }): ReactNode {
  const list = useTaskList();
  const ticked = list.filter[facet] ?? [];
  const others = narrow(rows, { ...list, filter: { ...list.filter, [facet]: [] } });
  const amounts = tally(others, facet);
  const unused = ticked.filter((value) => !amounts.some((each) => each.value === value));
  const choices = [...unused.map((value) => ({ value, tasks: 0 })), ...amounts].filter(({ value }) =>
    labelOf(facet, value).toLowerCase().includes(typed.trim().toLowerCase()),
  );
  return (
    <>
      {choices.slice(0, MOST_OPTIONS).map(({ value, tasks }) => (
        <Combobox.Option key={value} value={value} aria-checked={ticked.includes(value)}>
          <Group gap="xs" wrap="nowrap">
            <Checkbox.Indicator size="xs" radius="sm" checked={ticked.includes(value)} />
            <Text flex={1} truncate>
              {labelOf(facet, value)}
            </Text>
            <Text c="dimmed">{tasks.toLocaleString('en-US')}</Text>
          </Group>
        </Combobox.Option>
      ))}
      {choices.length === 0 && <Combobox.Empty>Nothing matches</Combobox.Empty>}
      {choices.length > MOST_OPTIONS && <Combobox.Empty>Type to find the others</Combobox.Empty>}
    </>
  );
}
