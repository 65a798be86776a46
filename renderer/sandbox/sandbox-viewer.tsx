import { Button, Group, Text, Tooltip } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { IconFileDiff, IconFileSearch, IconWorld } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import type { Change } from '#shared/diff.ts';
import { useJob } from '../api/job.ts';
import { formatKeys, matchesKeys } from '../app/keys.ts';
import { DiagramPane } from '../database/diagram-pane.tsx';
import { ObjectViewer } from '../database/object-viewer.tsx';
import { ChangeViewer } from '../diff/change-viewer.tsx';
import { SAVE_KEYS } from '../editor/unsaved.ts';
import { FRONT_PAGE, RecordViewer } from '../records/record-viewer.tsx';
import type { Tree } from '../tree/store.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Loading } from '../ui/loading.tsx';
import { FileViewer } from '../viewers/file-viewer.tsx';
import { WebsiteViewer } from '../website/website-viewer.tsx';
import { applyCall, discardDraft, editDraft, hasDraft, saveDraft, useDrafts } from './drafts.ts';
import { useSandbox } from './store.ts';

/** What was opened in the sandbox's tree or in its diff: a file to read and edit, an object, or how it changed. */
export function SandboxViewer({ tree }: { tree: Tree }): ReactNode {
  const { at, opened: chosen, revision, shape } = useStore(tree);
  const opened = chosen ?? (shape === 'records' ? FRONT_PAGE : null);
  const { info, changes } = useSandbox();
  const drafts = useDrafts();
  if (info?.startUrl && !opened)
    return <WebsiteViewer key={info.id} sandbox={info.id} startUrl={info.startUrl} />;
  if (info?.startUrl && opened) {
    const back = (
      <IconButton
        icon={IconWorld}
        label="Back to the browser"
        onClick={() => tree.setState({ opened: null })}
      />
    );
    return <FileViewer at={at} opened={opened} revision={revision} actions={back} />;
  }
  if (!opened?.path && (!shape || shape === 'tables')) return shape && <DiagramPane tree={tree} />;
  if (!opened) {
    return (
      <EmptyState icon={IconFileSearch} title="Choose a file to read or edit it">
        This is a disposable copy of the state. Whatever you edit, move or drop in the tree is done through
        the solver's own tools.
      </EmptyState>
    );
  }

  const { path } = opened;
  const draft = drafts.get(path);
  const change = changes.find((each) => each.path === path);
  const toggle = change && 'after' in change && (
    <IconButton
      icon={IconFileDiff}
      label="Compare with the initial state"
      pressed={!!opened.change}
      onClick={() => tree.setState({ opened: { path, change: !opened.change } })}
    />
  );
  if (info && change && opened.change) {
    return <ChangeViewer change={change} before={{ state: info.state }} after={at} actions={toggle} />;
  }
  if (shape === 'tables') return <ObjectViewer tree={tree} opened={opened} actions={toggle} />;
  const file = (
    <FileViewer
      at={at}
      opened={opened}
      revision={revision}
      actions={toggle}
      footer={draft && <DraftBar key={`draft:${path}`} path={path} encoding={draft.base.encoding} />}
      editing={info ? { draft, onEdit: (text, base) => editDraft(path, text, base) } : undefined}
    />
  );
  if (shape !== 'records') return file;
  if (!info) return <Loading>Starting the sandbox…</Loading>;
  return <RecordViewer tree={tree} env={info.env} file={file} actions={toggle} call={applyCall} />;
}

function DraftBar({ path, encoding }: { path: string; encoding: string }): ReactNode {
  const job = useJob();
  const conflict = job.error?.code === 'conflict';
  const save = (overwrite: boolean): void => void job.run(() => saveDraft(path, overwrite));
  useWindowEvent('keydown', (event) => matchesKeys(event, SAVE_KEYS) && save(false));
  const state =
    encoding === 'utf-8'
      ? 'Not saved yet.'
      : 'Not saved yet. It will become UTF-8, which is all that the tools write.';
  return (
    <Group
      flex="none"
      gap={6}
      wrap="nowrap"
      py={4}
      pl="sm"
      pr={6}
      bg={`var(--mantine-color-${job.error ? 'yellow' : 'blue'}-light)`}
    >
      <Text role="status" size="xs" flex={1}>
        {job.error?.message ?? state}
      </Text>
      <Button size="compact-xs" variant="default" onClick={() => discardDraft(path)}>
        Discard
      </Button>
      <Tooltip label={formatKeys(SAVE_KEYS)} disabled={conflict}>
        <Button size="compact-xs" loading={job.running} onClick={() => save(conflict)}>
          {conflict ? 'Save anyway' : 'Save'}
        </Button>
      </Tooltip>
    </Group>
  );
}

const movesIn = (changes: readonly Change[]) => changes.filter((change) => change.type === 'file-moved');

// The open file stays open when a call or a reset moves it.
useSandbox.subscribe(({ tree, changes }, before) => {
  const opened = tree?.getState().opened;
  if (!opened || changes === before.changes || hasDraft(opened.path)) return;
  const [was, now] = [movesIn(before.changes), movesIn(changes)];
  const origin = was.find(({ path }) => path === opened.path)?.from;
  const path = now.find(({ from }) => from === (origin ?? opened.path))?.path ?? origin;
  const stays = changes.some((change) => change.path === opened.path && 'after' in change);
  if (path !== undefined && !stays) tree.setState({ opened: { ...opened, path, followed: true } });
});
