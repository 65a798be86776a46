import { Badge, Button, Divider, Group, Stack, Text } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { count } from '#shared/format.ts';
import { finish } from '#shared/job.ts';
import { describeCollected } from '#shared/trash.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { useQuery } from '../api/query.ts';
import { Dialog } from '../ui/dialog.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { ConfirmDialog } from '../ui/job-dialog.tsx';
import { TimeAgo } from '../ui/time-ago.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';

export function TrashDialog({ onClose }: { onClose(): void }): ReactNode {
  const { data, error, reload } = useQuery(() => api.trash.list(), []);
  const [chosen, setChosen] = useState<string>();
  const [forgetting, setForgetting] = useState<string[]>();
  const job = useJob();
  const deleted = data?.deleted ?? [];
  const all = [...deleted.map(({ id }) => id), ...(data?.problems ?? []).map(({ subject }) => subject)];
  const selected = deleted.find(({ id }) => id === chosen) ?? deleted[0];

  const restore = (id: string): void => void job.run(() => api.trash.restore({ entries: [id] })).then(reload);

  return (
    <Dialog title="Trash" size="lg" onClose={onClose}>
      <Stack gap="sm">
        <Stack gap={0} h={260} bd="1px solid var(--tw-border)">
          {data && !selected ? (
            <EmptyState icon={IconTrash} title="The trash is empty">
              Deleted tasks, states and versions wait here until you bring them back.
            </EmptyState>
          ) : (
            <VirtualList
              label="Trash"
              items={deleted}
              keyOf={({ id }) => id}
              rowHeight={32}
              selected={selected?.id}
              onSelect={({ id }) => setChosen(id)}
            >
              {({ kind, name, at, by }) => (
                <>
                  <Badge color="gray" w={64} flex="none">
                    {kind}
                  </Badge>
                  <Text truncate flex={1} title={name}>
                    {name}
                  </Text>
                  <Text size="xs" c="dimmed" truncate maw="45%">
                    <TimeAgo at={at} /> {by && `by ${by}`}
                  </Text>
                </>
              )}
            </VirtualList>
          )}
        </Stack>
        <ErrorAlert error={job.error ?? error ?? data?.problems[0]} />
        <Group gap="xs">
          <Button variant="default" mr="auto" disabled={all.length === 0} onClick={() => setForgetting(all)}>
            Empty the trash…
          </Button>
          <Button
            variant="default"
            disabled={!selected}
            onClick={() => selected && setForgetting([selected.id])}
          >
            Delete for good…
          </Button>
          <Button disabled={!selected} loading={job.running} onClick={() => selected && restore(selected.id)}>
            Bring back
          </Button>
        </Group>
        <Divider />
        {data && <Collection key={all.length} />}
      </Stack>
      {forgetting && (
        <ConfirmDialog
          title="Delete for good?"
          action="Delete for good"
          onConfirm={() => api.trash.empty({ entries: forgetting }).finally(reload)}
          onClose={() => setForgetting(undefined)}
        >
          <Text>{count(forgetting.length, 'thing')} can then be brought back only from git's history.</Text>
        </ConfirmDialog>
      )}
    </Dialog>
  );
}

/** How much stored content nothing needs, and the button that removes it. */
function Collection(): ReactNode {
  const unneeded = useQuery((signal) => finish(api.trash.collect({ dryRun: true }, { signal })), []);
  const [done, setDone] = useState<string>();
  const job = useJob();
  const collect = (): Promise<void> =>
    job.run(async ({ follow, signal }) =>
      setDone(describeCollected(await follow(api.trash.collect({}, { signal })), false)),
    );
  return (
    <>
      <Group gap="xs" wrap="nowrap">
        <div style={{ flex: 1, minWidth: 0 }}>
          <Text fw={600}>Content that nothing needs</Text>
          {job.running ? (
            <JobProgress job={job} />
          ) : (
            <Text c="dimmed" role="status">
              {done ??
                (unneeded.data ? describeCollected(unneeded.data, true) : unneeded.loading && 'Counting…')}
            </Text>
          )}
        </div>
        <JobButton job={job} variant="default" disabled={!!done || !unneeded.data?.objects} onStart={collect}>
          Collect
        </JobButton>
      </Group>
      <ErrorAlert error={job.error ?? unneeded.error} />
    </>
  );
}
