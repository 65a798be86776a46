import { Button } from '@mantine/core';
import { IconBoxOff, IconStack2 } from '@tabler/icons-react';
import { Fragment, type ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { openDialog } from '../app/navigation.ts';
import type { Tree } from '../tree/store.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { refreshSandbox, useSandbox } from './store.ts';

const chooseState = (): void => openDialog({ name: 'task-details' });

/** Shows a stage that needs the task's sandbox, or else says why there is none. */
export function WithSandbox({ task, children }: { task: Task; children(tree: Tree): ReactNode }): ReactNode {
  const tree = useSandbox(({ tree }) => tree);
  const error = useSandbox(({ error }) => error);
  if (!tree) {
    return (
      <EmptyState
        icon={IconStack2}
        title="This task has no state"
        actions={<Button onClick={chooseState}>Choose a state…</Button>}
      >
        A state is what every attempt starts from. Any folder or database can be one.
      </EmptyState>
    );
  }
  if (!error) return <Fragment key={task.state?.digest}>{children(tree)}</Fragment>;
  return (
    <EmptyState
      icon={IconBoxOff}
      title="The sandbox is not running"
      actions={
        <>
          <Button variant="default" onClick={chooseState}>
            Choose another state…
          </Button>
          <Button onClick={refreshSandbox}>Try again</Button>
        </>
      }
    >
      {error.message}
    </EmptyState>
  );
}
