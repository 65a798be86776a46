import { Code, Stack } from '@mantine/core';
import { IconPlugConnectedX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { keyOf, useUnsaved } from '../editor/unsaved.ts';
import { CopyText } from '../editor/unsaved-notices.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { shell } from './shell.ts';

export function EngineStopped({ connection }: { connection: 'stopped' | 'refused' }): ReactNode {
  const unsaved = Object.values(useUnsaved(({ files }) => files));
  return (
    <Stack h="100%" role="alert">
      <EmptyState
        icon={IconPlugConnectedX}
        title={connection === 'stopped' ? 'The engine has stopped' : 'This page cannot reach the engine'}
        actions={unsaved.map((file) => <CopyText key={keyOf(file)} file={file} />)}
      >
        {unsaved.length > 0 && 'Your last edits did not reach the disk: copy them before you leave. '}
        {unsaved.length === 0 && connection === 'stopped' && 'Your tasks are saved. '}
        {shell ? (
          'Quit Taskwright and start it again.'
        ) : (
          <>
            Run <Code>taskwright studio</Code> and open the whole address that it prints.
          </>
        )}
      </EmptyState>
    </Stack>
  );
}
