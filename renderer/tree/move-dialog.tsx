import { Stack, TextInput } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';
import { count } from '#shared/format.ts';
import { nameOf } from '#shared/paths.ts';
import { useJob } from '../api/job.ts';
import { JobDialog } from '../ui/job-dialog.tsx';
import type { TreeEditor } from './editor.ts';
import { createTree } from './store.ts';
import { TreeView } from './tree-view.tsx';

export function MoveDialog({ editor, paths }: { editor: TreeEditor; paths: readonly string[] }): ReactNode {
  const [folders] = useState(() => createTree(editor.tree.getState().at));
  const [folder, setFolder] = useState('');
  const job = useJob();
  const close = (): void => editor.tree.setState({ moving: null });

  useEffect(
    () => folders.subscribe(({ cursor }, before) => cursor !== before.cursor && setFolder(cursor ?? '')),
    [folders],
  );

  async function move(): Promise<void> {
    await editor.carryInto('move', paths, folder.trim().replace(/^\/+|\/+$/g, ''));
    close();
  }

  const what = paths.length === 1 ? nameOf(paths[0] ?? '') : count(paths.length, 'item');
  return (
    <JobDialog title={`Move ${what}`} job={job} action="Move" onSubmit={() => job.run(move)} onClose={close}>
      <TextInput
        label="To the folder"
        description="Type its path, or choose it below. A folder that is not there yet is made."
        placeholder="The top folder"
        // The dialog moves the focus a moment later, and the first keys would go to the tree behind it.
        autoFocus
        data-autofocus
        spellCheck={false}
        value={folder}
        onChange={(event) => setFolder(event.currentTarget.value)}
      />
      <Stack h={220} gap={0} py={4} bd="1px solid var(--tw-border)" bdrs={6}>
        <TreeView tree={folders} label="Folders" foldersOnly />
      </Stack>
    </JobDialog>
  );
}
