import { Button, Group, Stack, Text, TextInput, Tooltip } from '@mantine/core';
import { IconPencil, IconSparkles, IconUser } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Revision, Task } from '#shared/task.ts';
import { formatKeys } from '../app/keys.ts';
import { SAVE_KEYS } from '../editor/unsaved.ts';
import { TimeAgo } from '../ui/time-ago.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { useReasons } from './store.ts';

const CURRENT = 'current';

interface RevisionListProps {
  revisions: Revision[];
  /** With none, the current text is selected. */
  selected: Revision | undefined;
  unkept: boolean;
  onSelect(id: string | undefined): void;
}

/** The current text, then every revision, newest first. */
export function RevisionList({ revisions, selected, unkept, onSelect }: RevisionListProps): ReactNode {
  return (
    <VirtualList<Revision | typeof CURRENT>
      label="Revisions"
      items={[CURRENT, ...revisions.toReversed()]}
      keyOf={(item) => (item === CURRENT ? CURRENT : item.id)}
      rowHeight={50}
      selected={selected?.id ?? CURRENT}
      onSelect={(item) => onSelect(item === CURRENT ? undefined : item.id)}
    >
      {(item) => (item === CURRENT ? <CurrentRow unkept={unkept} /> : <RevisionRow revision={item} />)}
    </VirtualList>
  );
}

function CurrentRow({ unkept }: { unkept: boolean }): ReactNode {
  return (
    <>
      <IconPencil size={16} color="var(--mantine-color-dimmed)" />
      <div>
        <Text fw={500}>Current text</Text>
        <Text size="xs" c={unkept ? 'yellow' : 'dimmed'}>
          {unkept ? 'Not kept as a revision yet' : 'Nothing new to keep'}
        </Text>
      </div>
    </>
  );
}

function RevisionRow({ revision: { number, reason, by, at } }: { revision: Revision }): ReactNode {
  const Who = by.kind === 'agent' ? IconSparkles : IconUser;
  return (
    <>
      <Text c="dimmed" size="xs" fw={600} ta="center" miw={16} flex="none">
        {number}
      </Text>
      <Stack gap={0} miw={0} flex={1}>
        <Text fw={500} truncate title={reason}>
          {reason}
        </Text>
        <Group gap={4} c="dimmed" fz="xs" wrap="nowrap" style={{ whiteSpace: 'nowrap' }}>
          <Who size={12} role="img" aria-label={by.kind} />
          <Text inherit truncate>
            {by.name}
          </Text>
          · <TimeAgo at={at} />
        </Group>
      </Stack>
    </>
  );
}

interface KeepFormProps {
  task: Task;
  unkept: boolean;
  onKeep(): void;
}

export function KeepForm({ task: { path }, unkept, onKeep }: KeepFormProps): ReactNode {
  const reason = useReasons((reasons) => reasons[path] ?? '');
  return (
    <Stack gap={6} p="xs" style={{ borderTop: '1px solid var(--tw-border)' }}>
      <TextInput
        aria-label="Reason for the revision"
        placeholder="Why this change? (optional)"
        value={reason}
        onChange={(event) => useReasons.setState({ [path]: event.currentTarget.value })}
        onKeyDown={(event) => event.key === 'Enter' && onKeep()}
      />
      <Tooltip label={formatKeys(SAVE_KEYS)}>
        <Button variant="default" disabled={!unkept} onClick={onKeep}>
          Keep revision
        </Button>
      </Tooltip>
    </Stack>
  );
}
