import { Button, Group, SegmentedControl, Tooltip } from '@mantine/core';
import { IconChecklist, IconFileImport, IconPlus, IconRoute, IconSearch } from '@tabler/icons-react';
import { type ReactNode, useMemo } from 'react';
import type { LibraryRow } from '#shared/library.ts';
import { shortcutOf } from '../app/commands.ts';
import { openDialog } from '../app/navigation.ts';
import { startGuide } from '../first-task/store.ts';
import { BulkBar } from '../library/bulk-bar.tsx';
import { BulkSummary } from '../library/bulk-summary.tsx';
import { Overview } from '../library/overview.tsx';
import { readOn, stopReading, useLibrary } from '../library/store.ts';
import { TaskTable } from '../library/task-table.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobBar } from '../ui/job.tsx';
import { ViewHeader } from '../ui/view-header.tsx';
import { WorkspaceMenu } from '../workspace/workspace-menu.tsx';
import { narrowTo, useShown, useTaskList } from './list-store.ts';
import { TaskFilters } from './task-filters.tsx';

const newTask = (): void => openDialog({ name: 'new-task' });
const importTasks = (): void => openDialog({ name: 'import' });

export function TaskList(): ReactNode {
  const { rows, checked, progress, stopped, error } = useLibrary();
  const tab = useTaskList((list) => list.tab);
  return (
    <>
      <ViewHeader title="Tasks" actions={<Actions hasTasks={!!rows?.length} />}>
        <WorkspaceMenu />
      </ViewHeader>
      <ErrorAlert error={error} m="sm" />
      {!rows && (progress || stopped) && (
        <EmptyState
          icon={IconChecklist}
          title={progress ? 'Reading the tasks' : 'Not all tasks have been read'}
          actions={
            progress ? (
              <JobBar job={{ running: true, progress, stop: stopReading }} />
            ) : (
              <Button onClick={readOn}>Read on</Button>
            )
          }
        >
          This takes a while only the first time.
        </EmptyState>
      )}
      {rows?.length === 0 && (
        <EmptyState
          icon={IconChecklist}
          title="No tasks yet"
          actions={
            <>
              <Button onClick={newTask}>Write the first task ({shortcutOf('new-task')})</Button>
              <Button variant="default" leftSection={<IconRoute size={14} />} onClick={startGuide}>
                Guide me through one
              </Button>
            </>
          }
        >
          A task is a state to start from, an instruction, and a verifier that grades the end state. Any
          folder can be the state.
        </EmptyState>
      )}
      {!!rows?.length && (tab === 'list' ? <List rows={rows} checked={checked} /> : <Overview rows={rows} />)}
    </>
  );
}

function Actions({ hasTasks }: { hasTasks: boolean }): ReactNode {
  const tab = useTaskList((list) => list.tab);
  return (
    <Group gap="xs" wrap="nowrap">
      {hasTasks && (
        <SegmentedControl<typeof tab>
          aria-label="View"
          value={tab}
          onChange={(chosen) => useTaskList.setState({ tab: chosen })}
          data={[
            { value: 'list', label: 'List' },
            { value: 'overview', label: 'Overview' },
          ]}
        />
      )}
      <Button variant="default" leftSection={<IconFileImport size={14} />} onClick={importTasks}>
        Import…
      </Button>
      <Tooltip label={shortcutOf('new-task')}>
        <Button leftSection={<IconPlus size={14} />} onClick={newTask}>
          New task
        </Button>
      </Tooltip>
    </Group>
  );
}

function List({ rows, checked }: { rows: LibraryRow[]; checked: boolean }): ReactNode {
  const shown = useShown(rows);
  const ticked = useTaskList((list) => list.chosen);
  const chosen = useMemo(() => shown.filter(({ id }) => ticked.has(id)), [shown, ticked]);
  return (
    <>
      <TaskFilters rows={rows} />
      <BulkBar total={rows.length} shown={shown} chosen={chosen} checked={checked} />
      <BulkSummary />
      {shown.length > 0 ? <TaskTable rows={shown} /> : <NoMatches />}
    </>
  );
}

function NoMatches(): ReactNode {
  return (
    <EmptyState
      icon={IconSearch}
      title="No task matches"
      actions={
        <Button variant="default" onClick={() => narrowTo()}>
          Show all tasks
        </Button>
      }
    >
      The search looks at titles, ids, categories, tags, authors, states and instructions.
    </EmptyState>
  );
}
