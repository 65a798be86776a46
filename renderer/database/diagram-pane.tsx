import { Stack } from '@mantine/core';
import { IconArrowsMaximize } from '@tabler/icons-react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { choose, type Tree } from '../tree/store.ts';
import { Boundary } from '../ui/boundary.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Loading } from '../ui/loading.tsx';
import { Pane } from '../ui/pane.tsx';
import { useSchema } from './schema.ts';

const Diagram = lazy(async () => ({ default: (await import('./diagram.tsx')).Diagram }));

/** What a database shows until one of its objects is opened. */
export function DiagramPane({ tree }: { tree: Tree }): ReactNode {
  const { data: schema, error } = useSchema(tree);
  const [large, setLarge] = useState(false);
  const diagram = schema && (
    <Boundary>
      <Suspense fallback={<Loading />}>
        <Diagram schema={schema} roomy={large} onOpen={(path) => choose(tree, { path, kind: 'file' })} />
      </Suspense>
    </Boundary>
  );
  return (
    <Pane
      title="Relationships"
      note="Click a table to open it"
      actions={<IconButton icon={IconArrowsMaximize} label="Enlarge" onClick={() => setLarge(true)} />}
    >
      <ErrorAlert error={error} m="xs" />
      {large ? (
        <Dialog title="Relationships" size="100%" yOffset={24} xOffset={24} onClose={() => setLarge(false)}>
          <Stack h="calc(100dvh - 124px)">{diagram}</Stack>
        </Dialog>
      ) : (
        diagram
      )}
    </Pane>
  );
}
