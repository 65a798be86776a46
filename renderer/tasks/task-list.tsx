import { Button, Text, Tooltip } from '@mantine/core';
import { IconChecklist, IconPlus, IconSearch } from '@tabler/icons-react';
import { type ReactNode, useEffect } from 'react';
import type { TaskSummary } from '#shared/task.ts';
import { useEngineEvent } from '../api/events.ts';
import { shortcutOf } from '../app/commands.ts';
import { openDialog, showTask } from '../app/navigation.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { ViewHeader } from '../ui/view-header.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import { WorkspaceMenu } from '../workspace/workspace-menu.tsx';
import { filterTasks, refreshTaskList, useTaskList } from './list-store.ts';
import { StatusBadge } from './status-badge.tsx';
import { TaskFilters } from './task-filters.tsx';
import classes from './task-list.module.css';

const newTask = (): void => openDialog({ name: 'new-task' });

export function TaskList(): ReactNode {
  const list = useTaskList();
  useEffect(() => void refreshTaskList(), []);
  useEngineEvent('task', refreshTaskList);
  const shown = filterTasks(list);
  return (
    <>
      <ViewHeader
        title="Tasks"
        actions={
          <Tooltip label={shortcutOf('new-task')}>
            <Button leftSection={<IconPlus size={14} />} onClick={newTask}>
              New task
            </Button>
          </Tooltip>
        }
      >
        <WorkspaceMenu />
      </ViewHeader>
      <ErrorAlert error={list.error} m="sm" />
      {list.tasks?.length === 0 && (
        <EmptyState
          icon={IconChecklist}
          title="No tasks yet"
          actions={<Button onClick={newTask}>Write the first task ({shortcutOf('new-task')})</Button>}
        >
          A task is a state to start from, an instruction, and a verifier that grades the end state. Any
          folder can be the state.
        </EmptyState>
      )}
      {!!list.tasks?.length && (
        <>
          <TaskFilters tasks={list.tasks} shown={shown} />
          {shown.length > 0 ? <TaskTable tasks={shown} selected={list.selected} /> : <NoMatches />}
        </>
      )}
    </>
  );
}

function NoMatches(): ReactNode {
  return (
    <EmptyState
      icon={IconSearch}
      title="No task matches"
      actions={
        <Button variant="default" onClick={() => useTaskList.setState({ query: '', standing: 'all' })}>
          Show all tasks
        </Button>
      }
    >
      The search looks at titles, ids, categories, tags, authors and states.
    </EmptyState>
  );
}

function TaskTable({ tasks, selected }: { tasks: TaskSummary[]; selected: string | null }): ReactNode {
  return (
    <div className={classes.table}>
      <div className={classes.heading} aria-hidden>
        <div className={classes.columns}>
          {['Task', 'Category', 'State', 'Difficulty', 'Author', 'Status'].map((name) => (
            <span key={name}>{name}</span>
          ))}
        </div>
      </div>
      <VirtualList
        label="Tasks"
        items={tasks}
        keyOf={({ id }) => id}
        rowHeight={52}
        selected={selected}
        onSelect={({ id }) => useTaskList.setState({ selected: id })}
        onOpen={({ id }) => showTask(id)}
      >
        {(task) => <TaskRow task={task} />}
      </VirtualList>
    </div>
  );
}

function TaskRow({ task }: { task: TaskSummary }): ReactNode {
  const { id, title, tags, category, state, difficulty, author, problems } = task;
  const broken = problems.length > 0;
  return (
    <div className={classes.columns}>
      <div className={broken ? classes.wide : undefined}>
        <Text fw={600} truncate>
          {title}
        </Text>
        <Text size="xs" c={broken ? 'red' : 'dimmed'} truncate title={problems.join('\n')}>
          {[id, ...(broken ? problems : tags)].join(' · ')}
        </Text>
      </div>
      {!broken && (
        <>
          <Text truncate>{category}</Text>
          <Text truncate>
            {state?.name}{' '}
            <Text span c="dimmed">
              {state ? `v${state.version}` : 'None'}
            </Text>
          </Text>
          <Text tt="capitalize">{difficulty}</Text>
          <Text truncate>{author}</Text>
        </>
      )}
      <StatusBadge task={task} />
    </div>
  );
}
