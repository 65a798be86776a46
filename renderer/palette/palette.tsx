import { Kbd, Text, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useState } from 'react';
import { flushSync } from 'react-dom';
import { count } from '#shared/format.ts';
import { Dialog } from '../ui/dialog.tsx';
import { useWorkspaces } from '../workspace/store.ts';
import { type Entry, useWindowEntries, useWorkspaceEntries } from './entries.ts';
import classes from './palette.module.css';
import { searchOf } from './search.ts';

const MOST_SHOWN = 60;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

interface PaletteProps {
  onClose(): void;
}

/** Runs a command, or goes to a task, a state or a workspace. */
export function Palette({ onClose }: PaletteProps): ReactNode {
  const entries = useWindowEntries();
  const inWorkspace = useWorkspaces((workspaces) => !!workspaces?.workspace);
  const Finder = inWorkspace ? WorkspaceFinder : EntryFinder;
  return (
    <Dialog title="Command palette" size={640} yOffset={64} closeOnClickOutside onClose={onClose}>
      <Finder entries={entries} onClose={onClose} />
    </Dialog>
  );
}

interface FinderProps extends PaletteProps {
  entries: Entry[];
  /** More are on their way. */
  loading?: boolean;
}

function WorkspaceFinder({ entries, onClose }: FinderProps): ReactNode {
  const { entries: more, loading } = useWorkspaceEntries();
  const all = useMemo(() => [...entries, ...more], [entries, more]);
  return <EntryFinder entries={all} loading={loading} onClose={onClose} />;
}

function EntryFinder({ entries, loading, onClose }: FinderProps): ReactNode {
  const id = useId();
  const [query, setQuery] = useState('');
  const [chosen, setChosen] = useState<string>();
  const search = useMemo(() => searchOf(entries), [entries]);
  const found = useMemo(() => search(query), [search, query]);
  const shown = found.slice(0, MOST_SHOWN);
  const current = Math.max(
    0,
    shown.findIndex((entry) => entry.id === chosen),
  );
  const currentId = shown.length > 0 ? `${id}-${current}` : undefined;

  useEffect(() => {
    if (currentId) document.getElementById(currentId)?.scrollIntoView({ block: 'nearest' });
  }, [currentId]);

  function run(entry: Entry): void {
    // A command acts on what had the focus, which the palette must first give back.
    flushSync(onClose);
    entry.run();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    const step = STEPS[event.key];
    if (step) setChosen(shown.at((current + step) % shown.length)?.id);
    else if (event.key === 'Enter' && shown[current]) run(shown[current]);
    else return;
    event.preventDefault();
  }

  return (
    <>
      <TextInput
        role="combobox"
        aria-label="Search"
        aria-expanded={shown.length > 0}
        aria-controls={id}
        aria-activedescendant={currentId}
        placeholder="A command, a task, a state or a workspace"
        leftSection={<IconSearch size={14} />}
        // The dialog moves the focus a moment later, and the first keys would go to what is behind it.
        autoFocus
        data-autofocus
        autoComplete="off"
        spellCheck={false}
        value={query}
        onChange={(event) => {
          setQuery(event.currentTarget.value);
          setChosen(undefined);
        }}
        onKeyDown={onKeyDown}
      />
      <div
        id={id}
        role="listbox"
        aria-label="Matches"
        tabIndex={-1}
        hidden={shown.length === 0}
        className={classes.list}
      >
        {shown.map((entry, index) => (
          // biome-ignore lint/a11y: the search box holds the focus, and takes the keys for the rows.
          <div
            key={entry.id}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === current}
            className={classes.row}
            onClick={() => run(entry)}
          >
            <span className={classes.kind}>{entry.kind}</span>
            <span className={classes.label}>{entry.label}</span>
            <span className={classes.about}>{entry.about}</span>
            {entry.shortcut && <Kbd>{entry.shortcut}</Kbd>}
          </div>
        ))}
      </div>
      <Text role="status" size="xs" c="dimmed" mt="xs">
        {loading ? 'Reading the workspace…' : describeMatches(found.length)}
      </Text>
    </>
  );
}

function describeMatches(amount: number): string {
  if (amount === 0) return 'Nothing matches. Try fewer words. A command is listed only where it applies.';
  if (amount > MOST_SHOWN)
    return `The first ${MOST_SHOWN} of ${count(amount, 'match')}. Type more to narrow them.`;
  return `${count(amount, 'match')}. Arrows choose and Enter goes.`;
}
