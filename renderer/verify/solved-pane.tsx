import { Button, Stack } from '@mantine/core';
import { type Icon, IconAlertCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import type { Query } from '../api/query.ts';
import { showStage } from '../app/navigation.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { Loading } from '../ui/loading.tsx';
import { Pane } from '../ui/pane.tsx';

/** A pane that takes the place of the verifier's code, to say without Python what the solution's result must be. */
export interface SolvedPaneKind {
  title: string;
  icon: Icon;
  note: string;
  /** Why it needs a solution. */
  needs: string;
  Body(props: { task: Task }): ReactNode;
}

interface PaneButtonProps {
  /** What it leads to. */
  to: { title: string; icon: Icon };
  /** It was pressed last, and takes the focus along to the other pane. */
  pressed: boolean;
  onClick(): void;
}

export function PaneButton({ to: { title, icon: Picture }, pressed, onClick }: PaneButtonProps): ReactNode {
  return (
    <Button
      size="compact-xs"
      variant="subtle"
      color="gray"
      autoFocus={pressed}
      leftSection={<Picture size={14} />}
      onClick={onClick}
    >
      {title}
    </Button>
  );
}

interface SolvedPaneProps {
  kind: SolvedPaneKind;
  task: Task;
  actions: ReactNode;
}

export function SolvedPane({
  kind: { title, icon, note, needs, Body },
  task,
  actions,
}: SolvedPaneProps): ReactNode {
  const solve = <Button onClick={() => showStage('solve')}>Record a solution</Button>;
  return (
    <Pane title={title} note={note} actions={actions}>
      {task.solution ? (
        <Body task={task} />
      ) : (
        <EmptyState icon={icon} title="No solution yet" actions={solve}>
          {needs}
        </EmptyState>
      )}
    </Pane>
  );
}

/** Stands in for a body until the solution has been replayed. */
export function Replaying({
  what,
  query: { error, reload },
}: {
  what: string;
  query: Query<unknown>;
}): ReactNode {
  if (!error) return <Loading>Replaying the solution…</Loading>;
  const retry = <Button onClick={reload}>Try again</Button>;
  return (
    <EmptyState icon={IconAlertCircle} title={`The ${what} cannot be shown`} actions={retry}>
      {error.message}
    </EmptyState>
  );
}

/** Why something cannot be graded fairly, and the way out. */
export function AdviceNote({ children }: { children: ReactNode }): ReactNode {
  return (
    <Stack role="note" aria-label="Advice" gap={6} px="sm" py="xs" bg="var(--mantine-color-yellow-light)">
      {children}
    </Stack>
  );
}
