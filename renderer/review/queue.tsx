import { Badge, Box, Button, Text } from '@mantine/core';
import { IconEyeCheck } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { count, sample } from '#shared/format.ts';
import { type LibraryRow, STALENESS } from '#shared/library.ts';
import type { Queue } from '#shared/queue.ts';
import { showReview, showTaskList } from '../app/navigation.ts';
import { useBulkJob, useSummary, validateAll } from '../library/bulk.ts';
import { BulkSummary } from '../library/bulk-summary.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobBar } from '../ui/job.tsx';
import { PanelTabs } from '../ui/panel-tabs.tsx';
import { ViewHeader } from '../ui/view-header.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { WorkspaceMenu } from '../workspace/workspace-menu.tsx';
import { useQueue, useReviewed } from './queue-store.ts';
import classes from './review.module.css';
import { SendDialog } from './send-dialog.tsx';

interface Part {
  id: keyof Queue | 'reviewed';
  label: string;
  empty: string;
  about: string;
}

const PARTS: Part[] = [
  {
    id: 'ready',
    label: 'To review',
    empty: 'Nothing to review',
    about: 'A task is here from when it is valid until it is approved.',
  },
  {
    id: 'returned',
    label: 'Waiting for the author',
    empty: 'No task waits for its author',
    about: 'A task is here from when a reviewer asks for changes until it is edited.',
  },
  {
    id: 'imported',
    label: 'To revalidate',
    empty: 'Nothing to revalidate',
    about: "A bundle's tasks are here until they have been validated on this machine.",
  },
  {
    id: 'reviewed',
    label: 'Reviewed by you',
    empty: 'You have reviewed nothing yet',
    about: 'A task is here from when you approve it or ask for changes until it is edited.',
  },
];

export function ReviewQueue(): ReactNode {
  const { queue, error } = useQueue();
  const [chosen, setChosen] = useState<Part['id']>();
  const [saving, setSaving] = useState(false);
  const reviewed = useReviewed();
  const job = useBulkJob();
  const summary = useSummary();
  const imported = queue?.imported ?? [];
  const tabs = PARTS.map((part) => {
    const rows = part.id === 'reviewed' ? reviewed : (queue?.[part.id] ?? []);
    return {
      id: part.id,
      label: part.label,
      count: rows.length,
      content: <Rows key={part.id} part={part} rows={rows} />,
    };
  });
  const isFinished = queue?.ready.length === 0 && imported.length === 0 && reviewed.length > 0;
  const begun = queue?.ready.length === 0 && imported.length > 0 ? 'imported' : 'ready';
  const first = isFinished ? 'reviewed' : begun;
  const actions = (
    <>
      <JobBar job={job} />
      {reviewed.length > 0 && !job.running && (
        <Button flex="none" variant={isFinished ? 'filled' : 'default'} onClick={() => setSaving(true)}>
          Save {count(reviewed.length, 'review')} as a file…
        </Button>
      )}
      {imported.length > 0 && !job.running && (
        <Button flex="none" onClick={() => validateAll(imported).then(() => setChosen(undefined))}>
          Revalidate {count(imported.length, 'task')}
        </Button>
      )}
    </>
  );
  return (
    <>
      <ViewHeader title="Review" actions={actions}>
        <WorkspaceMenu />
      </ViewHeader>
      <ErrorAlert error={error} m="sm" />
      {summary?.stage === 'verify' && (
        <Box mt={6}>
          <BulkSummary />
        </Box>
      )}
      {queue && <PanelTabs<Part['id']> tabs={tabs} active={chosen ?? first} onChange={setChosen} />}
      {saving && <SendDialog onClose={() => setSaving(false)} />}
    </>
  );
}

function Rows({ part: { label, empty, about }, rows }: { part: Part; rows: LibraryRow[] }): ReactNode {
  const [selected, setSelected] = useState<string>();
  if (rows.length === 0) {
    return (
      <EmptyState
        icon={IconEyeCheck}
        title={empty}
        actions={
          <Button variant="default" onClick={showTaskList}>
            Show all tasks
          </Button>
        }
      >
        {about}
      </EmptyState>
    );
  }
  return (
    <VirtualList
      label={label}
      items={rows}
      keyOf={({ id }) => id}
      rowHeight={52}
      selected={selected}
      onSelect={({ id }) => setSelected(id)}
      onOpen={({ id }) => showReview(id)}
    >
      {(row) => <Row row={row} />}
    </VirtualList>
  );
}

function Row({ row }: { row: LibraryRow }): ReactNode {
  const { id, title, author, state, difficulty, approvedBy, changesRequestedBy, stale } = row;
  const remarks = stale.filter((kind) => kind === 'answer' || kind === 'imported' || kind === 'reviews');
  return (
    <div className={classes.row}>
      <div>
        <Text fw={600} truncate>
          {title}
        </Text>
        <Text size="xs" c="dimmed" truncate>
          {[id, author && `by ${author}`, state && `${state.name} v${state.version}`, difficulty]
            .filter(Boolean)
            .join(' · ')}
        </Text>
      </div>
      {remarks.map((kind) => (
        <Badge key={kind} size="md" color={kind === 'answer' ? 'yellow' : 'gray'}>
          {STALENESS[kind]}
        </Badge>
      ))}
      {approvedBy.length > 0 && (
        <Badge size="md" color="green">
          Approved by {sample(approvedBy)}
        </Badge>
      )}
      {changesRequestedBy.length > 0 && (
        <Badge size="md" color="yellow">
          Changes requested by {sample(changesRequestedBy)}
        </Badge>
      )}
    </div>
  );
}
