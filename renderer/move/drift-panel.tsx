import { Anchor, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Drift } from '#shared/drift.ts';
import { count } from '#shared/format.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { showTask } from '../app/navigation.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';

const TASKS_SHOWN = 8;

/** Compares the servers here with those in the reports. It starts them, so it waits to be asked. */
export function DriftPanel(): ReactNode {
  const job = useJob();
  const [drift, setDrift] = useState<Drift>();
  const check = (): void =>
    void job.run(async ({ follow, signal }) =>
      setDrift(await follow(api.drift.check(undefined, { signal }))),
    );
  const revalidate = ({ tasks }: Drift): void =>
    void job.run(async ({ follow, signal }) => {
      await follow(api.validation.run({ tasks: tasks.map(({ id }) => id) }, { signal }));
      setDrift(await follow(api.drift.check(undefined, { signal })));
    });

  return (
    <Stack component="section" aria-label="Server drift" gap={6} style={{ overflowWrap: 'anywhere' }}>
      <Text c={drift ? undefined : 'dimmed'}>{summarise(drift)}</Text>
      {drift?.changes.map((change) => (
        <Change key={`${change.env} ${change.message}`} change={change} />
      ))}
      {drift?.unchecked.map(({ env, message }) => (
        <ErrorAlert key={env} error={{ message: `The ${env} tasks were not compared: ${message}` }} />
      ))}
      <ErrorAlert error={job.error} />
      <Group gap="xs" wrap="nowrap">
        <JobButton job={job} variant="default" size="compact-xs" flex="none" onStart={check}>
          Check the servers
        </JobButton>
        {drift && drift.tasks.length > 0 && !job.running && (
          <JobButton job={job} size="compact-xs" flex="none" onStart={() => revalidate(drift)}>
            Validate {count(drift.tasks.length, 'task')}
          </JobButton>
        )}
        <JobProgress job={job} />
      </Group>
    </Stack>
  );
}

function Change({ change: { message, tool, tasks } }: { change: Drift['changes'][number] }): ReactNode {
  return (
    <div>
      <Text>{message}</Text>
      <Group gap="2px 8px" fz="xs" c="dimmed">
        {tasks.length === 0 ? 'No task calls it.' : tool ? 'Called in:' : 'Affects:'}
        {tasks.slice(0, TASKS_SHOWN).map((id) => (
          <Anchor key={id} component="button" size="xs" onClick={() => showTask(id, 'verify')}>
            {id}
          </Anchor>
        ))}
        {tasks.length > TASKS_SHOWN && `and ${tasks.length - TASKS_SHOWN} more`}
      </Group>
    </div>
  );
}

function summarise(drift: Drift | undefined): string {
  if (!drift) return 'Finds the tasks that were validated on other servers or tools than those here.';
  const { tasks, compared, withoutFingerprints: old } = drift;
  const partly = old.length > 0 ? ` For ${count(old.length, 'task')}, only versions were recorded.` : '';
  return `Changed servers affect ${tasks.length} of ${count(compared, 'validated task')}.${partly}`;
}
