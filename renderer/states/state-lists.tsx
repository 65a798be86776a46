import { Badge, Text } from '@mantine/core';
import { IconArrowBarToUp } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { count } from '#shared/format.ts';
import type { Problem, State, StateVersion, Uses } from '#shared/state.ts';
import { openDialog } from '../app/navigation.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { Pane } from '../ui/pane.tsx';
import { TimeAgo } from '../ui/time-ago.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { describeSize, showState } from './store.ts';
import { tasksOn } from './users-tab.tsx';

/** A state, or why it cannot be read. */
export type Listed = State | Problem;

export const nameOfListed = (listed: Listed): string => ('subject' in listed ? listed.subject : listed.name);

export function StateList({ all, selected }: { all: Listed[]; selected: Listed }): ReactNode {
  return (
    <VirtualList
      label="States"
      items={all}
      keyOf={nameOfListed}
      rowHeight={48}
      selected={nameOfListed(selected)}
      onSelect={(listed) => showState({ name: nameOfListed(listed) })}
    >
      {(listed) =>
        'subject' in listed ? (
          <Row title={listed.subject} badge={<Badge color="red">Unreadable</Badge>}>
            {listed.message}
          </Row>
        ) : (
          <Row title={listed.name} badge={<Badge color="gray">v{listed.version}</Badge>}>
            {listed.env} · {describeSize(listed, listed.env)}
          </Row>
        )
      }
    </VirtualList>
  );
}

interface VersionListProps {
  state: State;
  selected: StateVersion;
  uses: Uses | undefined;
}

export function VersionList({ state, selected, uses }: VersionListProps): ReactNode {
  const badgeOf = ({ version }: StateVersion): ReactNode => {
    const { length } = tasksOn(uses, version);
    return (
      length > 0 && (
        <Badge color="gray" flex="none">
          {count(length, 'task')}
        </Badge>
      )
    );
  };
  const { version } = selected;
  const move = (): void => openDialog({ name: 'move-tasks', state: { name: state.name, version } });
  const actions = uses?.tasks.some((task) => task.version < version) && (
    <IconButton icon={IconArrowBarToUp} label={`Move tasks to v${version}…`} onClick={move} />
  );
  return (
    <Pane title="Versions" note={state.versions.length} actions={actions}>
      <VirtualList
        label="Versions"
        items={state.versions.toReversed()}
        keyOf={({ version }) => String(version)}
        rowHeight={48}
        selected={String(selected.version)}
        onSelect={({ version }) => showState({ name: state.name, version })}
      >
        {(each) => (
          <Row title={`v${each.version} · ${each.source}`} badge={badgeOf(each)}>
            {describeSize(each, state.env)} · <TimeAgo at={each.capturedAt} />
          </Row>
        )}
      </VirtualList>
    </Pane>
  );
}

function Row({
  title,
  badge,
  children,
}: {
  title: string;
  badge?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <>
      <div style={{ flex: 1, minWidth: 0 }}>
        <Text fw={600} truncate title={title}>
          {title}
        </Text>
        <Text size="xs" c="dimmed" truncate>
          {children}
        </Text>
      </div>
      {badge}
    </>
  );
}
