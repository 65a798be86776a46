import { Button, Code, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useJob } from '../api/job.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { pickPath } from '../ui/path-picker.tsx';
import { forgetWorkspace, openWorkspace } from './store.ts';

/** For a recent workspace that is no longer where it was. */
export function MissingWorkspaceDialog({ path, onClose }: { path: string; onClose(): void }): ReactNode {
  const job = useJob();

  async function forget(): Promise<void> {
    await forgetWorkspace(path);
    onClose();
  }

  async function find(): Promise<void> {
    const found = await pickPath({ title: 'Where is the workspace now?', kind: 'folder' });
    if (found === null) return;
    await openWorkspace(found);
    if (found === path) onClose();
    else await forget();
  }

  return (
    <Dialog title="Workspace not found" size={500} onClose={onClose}>
      <Stack gap="sm">
        <Text style={{ overflowWrap: 'anywhere' }}>
          There is no workspace at <Code>{path}</Code>. It was moved or deleted, or its disk is not connected.
        </Text>
        <ErrorAlert error={job.error} />
        <DialogButtons onCancel={onClose}>
          <Button variant="default" onClick={() => job.run(forget)}>
            Remove from the list
          </Button>
          <Button data-autofocus onClick={() => job.run(find)}>
            Find it…
          </Button>
        </DialogButtons>
      </Stack>
    </Dialog>
  );
}
