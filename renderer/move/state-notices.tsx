import { Button, Text } from '@mantine/core';
import { IconAlertTriangle, IconVersions } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { sample } from '#shared/format.ts';
import type { Task } from '#shared/task.ts';
import { describePin } from '#shared/upgrade.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { useEngineEvent } from '../api/events.ts';
import { useQuery } from '../api/query.ts';
import { openDialog } from '../app/navigation.ts';
import { changeTask } from '../tasks/store.ts';
import { Notice } from '../ui/notice.tsx';

/** Above a task's stages: that its answer may be stale, and that its state has a newer version. */
export function StateNotices({ task }: { task: Task }): ReactNode {
  return (
    <>
      <StaleAnswerNotice task={task} />
      <NewerVersionNotice task={task} />
    </>
  );
}

function StaleAnswerNotice({ task: { id, digest, staleAnswer } }: { task: Task }): ReactNode {
  if (!staleAnswer) return null;
  const confirm = (): void =>
    void changeTask(() => api.upgrade.confirm({ task: id, digest })).catch(showError);
  return (
    <Notice
      aria-label="Answer may be stale"
      tone="warning"
      icon={IconAlertTriangle}
      actions={
        <Button variant="default" size="compact-xs" onClick={confirm}>
          Confirm the answer
        </Button>
      }
    >
      <Text lineClamp={2} title={staleAnswer.inputs.join('\n')}>
        <b>The answer may be stale.</b> Since {describePin(staleAnswer.from)}: {sample(staleAnswer.inputs)}.
        Check that the solution is still right.
      </Text>
    </Notice>
  );
}

function NewerVersionNotice({ task: { id, state } }: { task: Task }): ReactNode {
  const name = state?.name;
  const query = useQuery(async () => (name ? api.state.show({ name }) : undefined), [name]);
  useEngineEvent('states', query.reload);
  const latest = query.data;
  if (!state || !latest || latest.name !== name || latest.digest === state.digest) return null;
  const move = (): void =>
    openDialog({ name: 'move-tasks', state: { name: latest.name, version: latest.version }, tasks: [id] });
  return (
    <Notice
      aria-label="Newer version"
      icon={IconVersions}
      actions={
        <Button variant="default" size="compact-xs" onClick={move}>
          Move to v{latest.version}…
        </Button>
      }
    >
      This task is on {describePin(state)}, and the latest is v{latest.version}.
    </Notice>
  );
}
