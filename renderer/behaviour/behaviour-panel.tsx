import { Button, Group, Loader, Text } from '@mantine/core';
import { IconActivity, IconPlus } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Behaviour, ShownBehaviour } from '#shared/behaviour.ts';
import type { Task } from '#shared/task.ts';
import { useJob } from '../api/job.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobBar } from '../ui/job.tsx';
import { Replaying, type SolvedPaneKind } from '../verify/solved-pane.tsx';
import classes from './behaviour.module.css';
import { BehaviourDialog, type Opened } from './behaviour-dialog.tsx';
import { BehaviourList } from './behaviour-list.tsx';
import { DateAdvice } from './date-advice.tsx';
import { addBehaviour, removeBehaviour, restoreProposals, useBehaviours } from './store.ts';

export const BEHAVIOUR: SolvedPaneKind = {
  title: 'Behaviour',
  icon: IconActivity,
  note: 'What statements must do',
  needs: 'Statements are run on what the solution leaves.',
  Body: Behaviours,
};

/** A proposal that is kept stays in its check. */
const named = ({ behaviour, origin, subject }: ShownBehaviour): Behaviour =>
  origin === 'proposed' && behaviour.kind === 'statement' ? { ...behaviour, name: subject } : behaviour;

function Behaviours({ task }: { task: Task }): ReactNode {
  const query = useBehaviours(task);
  const [opened, setOpened] = useState<Opened>();
  const saving = useJob();
  if (!query.data) return <Replaying what="behaviours" query={query} />;

  const { behaviours, dismissed, roles, dated } = query.data;
  const busy = query.loading || saving.running;
  return (
    <>
      <Group gap="xs" px="sm" py={6} wrap="nowrap">
        <Button
          size="compact-xs"
          variant="default"
          leftSection={<IconPlus size={14} />}
          onClick={() => setOpened({ behaviour: { kind: 'statement', sql: '' } })}
        >
          Record
        </Button>
        <Text size="xs" c="dimmed" flex={1} truncate>
          A statement, a tuning check or a reference query. Each change drafts the verifier again.
        </Text>
        {query.loading && <Loader role="img" size={14} aria-label="Replaying the solution" />}
        {dismissed.length > 0 && (
          <Button
            size="compact-xs"
            variant="subtle"
            color="gray"
            disabled={busy}
            onClick={() => saving.run((context) => restoreProposals(task, context))}
          >
            Restore removed proposals
          </Button>
        )}
      </Group>
      <JobBar job={saving} px="sm" pb={6} />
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
          onKeep={(shown) =>
            saving.run((context) => addBehaviour(task, { behaviour: named(shown) }, context))
          }
          onRemove={(id) => saving.run((context) => removeBehaviour(task, id, context))}
        />
      </div>
      {opened && (
        <BehaviourDialog task={task} opened={opened} roles={roles} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}
