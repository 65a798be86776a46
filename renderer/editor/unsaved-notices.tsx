import { Button, CopyButton, Group, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { ConflictDialog } from './conflict-dialog.tsx';
import { compare, discard, keyOf, saveAll, type Unsaved, useUnsaved } from './unsaved.ts';

/** A bar for each file that could not be saved, wherever the expert is by now. It never takes the focus. */
export function UnsavedNotices(): ReactNode {
  const { files, comparing } = useUnsaved();
  const compared = comparing && files[keyOf(comparing)];
  return (
    <>
      {Object.values(files).map((file) => file.error && <Notice key={keyOf(file)} file={file} />)}
      {compared?.error && <ConflictDialog file={compared} />}
    </>
  );
}

function Notice({ file }: { file: Unsaved }): ReactNode {
  const conflict = file.error?.code === 'conflict';
  return (
    <Group role="alert" gap="xs" wrap="nowrap" py={6} pl="sm" pr="xs" bg="var(--mantine-color-yellow-light)">
      <IconAlertTriangle size={16} color="var(--mantine-color-yellow-text)" />
      <Text flex={1}>
        <b>{file.name}</b> of {file.taskId}{' '}
        {conflict
          ? 'changed on disk while you were editing it. Your text is kept, but not saved.'
          : `is not saved. ${file.error?.message}`}
      </Text>
      {conflict ? (
        <Button onClick={() => compare(file)}>Compare and choose…</Button>
      ) : (
        <>
          <CopyText file={file} />
          <Button variant="default" onClick={() => discard(file)}>
            Discard my text
          </Button>
          <Button onClick={saveAll}>Try again</Button>
        </>
      )}
    </Group>
  );
}

export function CopyText({ file }: { file: Unsaved }): ReactNode {
  return (
    <CopyButton value={file.text}>
      {({ copied, copy }) => (
        <Button variant="default" onClick={copy}>
          {copied ? 'Copied' : `Copy my ${file.name}`}
        </Button>
      )}
    </CopyButton>
  );
}
