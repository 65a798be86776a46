import { Button, Group, Text, Title } from '@mantine/core';
import { IconFileSearch } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import type { State, StateVersion, Uses } from '#shared/state.ts';
import { openDialog } from '../app/navigation.ts';
import { DiagramPane } from '../database/diagram-pane.tsx';
import { ObjectViewer } from '../database/object-viewer.tsx';
import { NewTaskFromIdea } from '../profile/ideas.tsx';
import { type ProfileTabId, useProfileTabs } from '../profile/tabs.tsx';
import { RecordViewer } from '../records/record-viewer.tsx';
import { createTree } from '../tree/store.ts';
import { TreePane } from '../tree/tree-pane.tsx';
import { CopyIcon } from '../ui/copy-icon.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { PanelTabs } from '../ui/panel-tabs.tsx';
import { Split } from '../ui/split.tsx';
import { TimeAgo } from '../ui/time-ago.tsx';
import { FileViewer } from '../viewers/file-viewer.tsx';
import { useEnvironments } from './environments.ts';
import { PublishDialog } from './publish-dialog.tsx';
import { RestoreDialog } from './restore-dialog.tsx';
import { StateMenu } from './state-menu.tsx';
import { describeSize } from './store.ts';
import { usersTab } from './users-tab.tsx';

type TabId = ProfileTabId | 'tasks';

interface StateDetailProps {
  state: State;
  version: StateVersion;
  uses: Uses | undefined;
  onNewVersion(): void;
}

/** One version of a state: where it came from, and what it holds. Mount it afresh for each version. */
export function StateDetail({ state, version, uses, onNewVersion }: StateDetailProps): ReactNode {
  const ref = { name: state.name, version: version.version };
  const [tree] = useState(() => createTree({ state: ref }));
  const { at, opened, shape } = useStore(tree);
  const [restoring, setRestoring] = useState(false);
  const [publishing, setPublishing] = useState(false);
  const publishTo = useEnvironments().find(({ kind }) => kind === state.env)?.publishTo;
  const { source, capturedAt, capturedBy, digest, licence } = version;
  const [tab, setTab] = useState<TabId>('profile');
  const tabs = useProfileTabs({ ...ref, digest }, tree, (idea) => (
    <NewTaskFromIdea state={ref} idea={idea} />
  ));
  return (
    <>
      <Group
        component="header"
        flex="none"
        gap="xs"
        wrap="nowrap"
        py="xs"
        pl="sm"
        pr="xs"
        style={{ borderBottom: '1px solid var(--tw-border)' }}
      >
        <div style={{ flex: 1, minWidth: 0 }}>
          <Group gap={6} wrap="nowrap">
            <Title order={2} lineClamp={1}>
              {state.name} v{version.version}
            </Title>
            <Text size="xs" c="dimmed" ff="monospace" ml={4} title={digest}>
              {digest.slice(0, 10)}
            </Text>
            <CopyIcon text={digest} what="the digest" />
          </Group>
          <Text size="xs" c="dimmed">
            {describeSize(version, state.env)} · from {source} · captured <TimeAgo at={capturedAt} />
            {capturedBy && ` by ${capturedBy}`} · licence: {licence ?? 'not stated'}
          </Text>
        </div>
        <Button variant="default" onClick={() => setRestoring(true)}>
          Restore…
        </Button>
        {publishTo && (
          <Button variant="default" onClick={() => setPublishing(true)}>
            Publish…
          </Button>
        )}
        <Button variant="default" onClick={onNewVersion}>
          New version…
        </Button>
        <Button onClick={() => openDialog({ name: 'new-task', state: ref })}>New task from it</Button>
        <StateMenu state={state} version={version} />
      </Group>
      <Split id="state-files" side="left" size={270} aside={<TreePane tree={tree} />}>
        <Split
          id="state-profile"
          side="bottom"
          size="36%"
          minSize={34}
          aside={
            <PanelTabs<TabId>
              tabs={[...tabs, usersTab(state, ref.version, uses)]}
              active={tab}
              onChange={setTab}
            />
          }
        >
          {shape === 'records' ? (
            <RecordViewer
              tree={tree}
              env={state.env}
              file={opened && <FileViewer at={at} opened={opened} />}
            />
          ) : shape === 'tables' ? (
            opened?.path ? (
              <ObjectViewer tree={tree} opened={opened} />
            ) : (
              <DiagramPane tree={tree} />
            )
          ) : opened ? (
            <FileViewer at={at} opened={opened} />
          ) : (
            shape && (
              <EmptyState icon={IconFileSearch} title="Choose a file to read it">
                A version never changes. To make another, capture its source again, or change a task's sandbox
                and save that.
              </EmptyState>
            )
          )}
        </Split>
      </Split>
      {publishing && publishTo && (
        <PublishDialog state={ref} location={publishTo} onClose={() => setPublishing(false)} />
      )}
      {restoring && <RestoreDialog state={ref} env={state.env} onClose={() => setRestoring(false)} />}
    </>
  );
}
