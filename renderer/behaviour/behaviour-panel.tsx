import { Button, Group, Loader, Text } from '@mantine/core';
import { IconActivity, IconAlertCircle, IconCode, IconPlus } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Behaviour, ShownBehaviour } from '#shared/behaviour.ts';
import { type Task, VERIFIER_FILE } from '#shared/task.ts';
import { useJob } from '../api/job.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Pane } from '../ui/pane.tsx';
import { COMPACT } from '../verify/verifier-editor.tsx';
import classes from './behaviour.module.css';
import { BehaviourDialog, type Opened } from './behaviour-dialog.tsx';
import { BehaviourList } from './behaviour-list.tsx';
import { DateAdvice } from './date-advice.tsx';
import { addBehaviour, removeBehaviour, restoreProposals, useBehaviours } from './store.ts';

/** Goes between the verifier's code and its behaviours. `open` is undefined until it has been used. */
export function BehaviourButton({
  open,
  onClick,
}: {
  open: boolean | undefined;
  onClick(): void;
}): ReactNode {
  const Picture = open ? IconCode : IconActivity;
  return (
    <Button
      {...COMPACT}
      variant="subtle"
      color="gray"
      autoFocus={open !== undefined}
      leftSection={<Picture size={14} />}
      onClick={onClick}
    >
      {open ? VERIFIER_FILE : 'Behaviour'}
    </Button>
  );
}

/** Where the expert says what a database must do, without Python. */
export function BehaviourPanel({ task, actions }: { task: Task; actions: ReactNode }): ReactNode {
  return (
    <Pane title="Behaviour" note="What statements must do" actions={actions}>
      {task.solution ? (
        <Behaviours task={task} />
      ) : (
        <EmptyState icon={IconActivity} title="No solution yet">
          Statements are run on what the solution leaves. Record one in Solve.
        </EmptyState>
      )}
    </Pane>
  );
}

/** A proposal that is kept stays in its check. */
const named = ({ behaviour, origin, subject }: ShownBehaviour): Behaviour =>
  origin === 'proposed' && behaviour.kind === 'statement' ? { ...behaviour, name: subject } : behaviour;

function Behaviours({ task }: { task: Task }): ReactNode {
  const { data, error, loading, reload } = useBehaviours(task);
  const [opened, setOpened] = useState<Opened>();
  const saving = useJob();
  if (error) {
    const retry = <Button onClick={reload}>Try again</Button>;
    return (
      <EmptyState icon={IconAlertCircle} title="The behaviours cannot be shown" actions={retry}>
        {error.message}
      </EmptyState>
    );
  }
  if (!data) return <Loader m="auto" aria-label="Running statements on the solved state" />;

  const { behaviours, dismissed, roles, dated } = data;
  const busy = loading || saving.running;
  return (
    <>
      <Group gap="xs" px="sm" py={6} wrap="nowrap">
        <Button
          {...COMPACT}
          variant="default"
          leftSection={<IconPlus size={14} />}
          onClick={() => setOpened({ behaviour: { kind: 'statement', sql: '' } })}
        >
          Record
        </Button>
        <Text size="xs" c="dimmed" flex={1} truncate>
          A statement, a tuning check or a reference query. Each change drafts the verifier again.
        </Text>
        {busy && <Loader size={14} aria-label="Drafting" />}
        {dismissed.length > 0 && (
          <Button
            {...COMPACT}
            variant="subtle"
            color="gray"
            disabled={busy}
            onClick={() => saving.run(() => restoreProposals(task))}
          >
            Restore removed proposals
          </Button>
        )}
      </Group>
      <ErrorAlert m="xs" error={saving.error} />
      <div className={classes.scroll}>
        {dated && (
          <DateAdvice
            task={task}
            dated={dated}
            onRefer={(table) => setOpened({ behaviour: { kind: 'reference', table, sql: '' } })}
          />
        )}
        {behaviours.length === 0 && (
          <Text size="xs" c="dimmed" p="sm">
            None yet. Drafts propose statements for the policies, triggers, functions and views that the
            solution makes.
          </Text>
        )}
        <BehaviourList
          behaviours={behaviours}
          busy={busy}
          onOpen={(shown) => setOpened({ ...shown, behaviour: named(shown) })}
          onKeep={(shown) => saving.run(() => addBehaviour(task, named(shown)))}
          onRemove={(id) => saving.run(() => removeBehaviour(task, id))}
        />
      </div>
      {opened && (
        <BehaviourDialog task={task} opened={opened} roles={roles} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}
