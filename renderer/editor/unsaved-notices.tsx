import { Button, CopyButton } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Notice } from '../ui/notice.tsx';
import { ConflictDialog } from './conflict-dialog.tsx';
import { compare, discard, keyOf, saveAll, type Unsaved, useUnsaved } from './unsaved.ts';

/** A bar for each file that could not be saved, wherever the expert is by now. It never takes the focus. */
export function UnsavedNotices(): ReactNode {
  const { files, comparing } = useUnsaved();
  const compared = comparing && files[keyOf(comparing)];
  return (
    <>
      {Object.values(files).map((file) => file.error && <NotSaved key={keyOf(file)} file={file} />)}
      {compared?.error && <ConflictDialog file={compared} />}
    </>
  );
}

function NotSaved({ file }: { file: Unsaved }): ReactNode {
  const conflict = file.error?.code === 'conflict';
  const actions = conflict ? (
    <Button onClick={() => compare(file)}>Compare and choose…</Button>
  ) : (
    <>
      <CopyText file={file} />
      <Button variant="default" onClick={() => discard(file)}>
        Discard my text
      </Button>
      <Button onClick={saveAll}>Try again</Button>
    </>
  );
  return (
    <Notice role="alert" tone="warning" icon={IconAlertTriangle} actions={actions}>
      <b>{file.name}</b> of {file.taskId}{' '}
      {conflict
        ? 'changed on disk while you were editing it. Your text is kept, but not saved.'
        : `is not saved. ${file.error?.message}`}
    </Notice>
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
