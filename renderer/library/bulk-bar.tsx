import { Button, Checkbox, Group, Text } from '@mantine/core';
import { IconFileExport, IconPlayerPlay, IconShieldCheck, IconTrash } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { count } from '#shared/format.ts';
import type { LibraryRow } from '#shared/library.ts';
import { showError } from '../api/errors.ts';
import { openDialog } from '../app/navigation.ts';
import { useTaskList } from '../tasks/list-store.ts';
import { deleteTasks } from '../trash/actions.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobBar } from '../ui/job.tsx';
import { useBulkJob, validateAll } from './bulk.ts';
import { TrialDialog } from './trial-dialog.tsx';

interface BulkBarProps {
  total: number;
  shown: LibraryRow[];
  chosen: LibraryRow[];
  checked: boolean;
}

const idsOf = (rows: LibraryRow[]): string[] => rows.map(({ id }) => id);
const choose = (rows: LibraryRow[]): void => useTaskList.setState({ chosen: new Set(idsOf(rows)) });

async function deleteAll(rows: LibraryRow[]): Promise<void> {
  await deleteTasks(idsOf(rows));
  choose([]);
}

/** Counts what is shown, and acts on what is ticked. */
export function BulkBar({ total, shown, chosen, checked }: BulkBarProps): ReactNode {
  const job = useBulkJob();
  const [asksForTrials, setAsksForTrials] = useState(false);
  const all = count(total, 'task');
  const listed = shown.length < total ? `${shown.length.toLocaleString('en-US')} of ${all}` : all;
  const actions = [
    { label: 'Validate', Icon: IconShieldCheck, run: () => validateAll(chosen) },
    { label: 'Run trials…', Icon: IconPlayerPlay, run: () => setAsksForTrials(true) },
    {
      label: 'Export…',
      Icon: IconFileExport,
      run: () => openDialog({ name: 'export-tasks', tasks: idsOf(chosen) }),
    },
    { label: 'Delete', Icon: IconTrash, run: () => deleteAll(chosen).catch(showError) },
  ];
  return (
    <>
      <Group
        role="toolbar"
        aria-label="Selected tasks"
        aria-busy={!checked}
        gap="xs"
        px="sm"
        h={34}
        flex="none"
        wrap="nowrap"
      >
        <Checkbox
          aria-label="Select all that are shown"
          checked={chosen.length > 0 && chosen.length === shown.length}
          indeterminate={chosen.length > 0 && chosen.length < shown.length}
          onChange={() => choose(chosen.length > 0 ? [] : shown)}
        />
        <Text c="dimmed" flex="none" ml={4} mr={4}>
          {listed}
          {chosen.length > 0 && `, ${chosen.length.toLocaleString('en-US')} selected`}
          {!checked && ' · Looking for changes…'}
        </Text>
        {chosen.length > 0 &&
          !job.running &&
          actions.map(({ label, Icon, run }) => (
            <Button
              key={label}
              variant="default"
              size="compact-xs"
              leftSection={<Icon size={14} />}
              onClick={run}
            >
              {label}
            </Button>
          ))}
        <JobBar job={job} />
      </Group>
      <ErrorAlert error={job.error} mx="sm" mb={6} onClose={job.clearError} />
      {asksForTrials && <TrialDialog rows={chosen} onClose={() => setAsksForTrials(false)} />}
    </>
  );
}
