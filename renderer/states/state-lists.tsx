import { Badge, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Problem, State, StateVersion } from '#shared/state.ts';
import { Pane } from '../ui/pane.tsx';
import { TimeAgo } from '../ui/time-ago.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { describeSize, showState } from './store.ts';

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

export function VersionList({ state, selected }: { state: State; selected: StateVersion }): ReactNode {
  return (
    <Pane title="Versions" note={state.versions.length}>
      <VirtualList
        label="Versions"
        items={state.versions.toReversed()}
        keyOf={({ version }) => String(version)}
        rowHeight={48}
        selected={String(selected.version)}
        onSelect={({ version }) => showState({ name: state.name, version })}
      >
        {(each) => (
          <Row title={`v${each.version} · ${each.source}`}>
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
