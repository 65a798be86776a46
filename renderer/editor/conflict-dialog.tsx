import { Button, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { useEngineEvent } from '../api/events.ts';
import { useQuery } from '../api/query.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { DiffEditor } from './diff-editor.tsx';
import { compare, discard, editFile, overwrite, type Unsaved } from './unsaved.ts';

const OPTIONS = { renderSideBySide: true, ignoreTrimWhitespace: false, renderMarginRevertIcon: true };

/** Both versions of a file that changed on disk under the expert's typing. */
export function ConflictDialog({ file }: { file: Unsaved }): ReactNode {
  const { data: task, error, reload } = useQuery(() => api.task.show({ id: file.taskId }), [file.taskId]);
  useEngineEvent('task', ({ id }) => id === file.taskId && reload());
  const onDisk = task?.files[file.name];
  const close = (): void => compare(null);

  function keepTheirs(): void {
    discard(file);
    close();
  }

  function keepMine(): void {
    void overwrite(file, onDisk?.hash ?? null);
    close();
  }

  return (
    <Dialog title={`${file.name} has two versions`} size={1100} zIndex={250} onClose={close}>
      <Stack gap="xs">
        <Text c="dimmed">Keep one of them. To keep some of each, edit yours first.</Text>
        <ErrorAlert error={error} />
        <SimpleGrid cols={2} spacing={0} fw={600} fz="xs">
          <span>{task && !onDisk ? 'On disk: deleted' : 'On disk'}</span>
          <span>Yours</span>
        </SimpleGrid>
        <Stack h="min(56vh, 560px)" bd="1px solid var(--tw-border)">
          {task && (
            <DiffEditor
              name={file.name}
              original={onDisk?.text ?? ''}
              modified={file.text}
              onChange={(text) => editFile(task, file.name, text)}
              options={OPTIONS}
            />
          )}
        </Stack>
        <DialogButtons onCancel={close}>
          <Button variant="default" onClick={keepTheirs}>
            Keep the one on disk
          </Button>
          <Button disabled={!task} onClick={keepMine}>
            Keep mine
          </Button>
        </DialogButtons>
      </Stack>
    </Dialog>
  );
}
