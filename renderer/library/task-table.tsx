import { Checkbox } from '@mantine/core';
import { memo, type ReactNode } from 'react';
import { type LibraryRow, STALENESS } from '#shared/library.ts';
import { firstStageOf, showTask } from '../app/navigation.ts';
import { useTaskList } from '../tasks/list-store.ts';
import { StatusBadge } from '../tasks/status-badge.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import classes from './task-table.module.css';

const HEADINGS = ['', 'Task', 'Needs attention', 'Environment', 'State', 'Difficulty', 'Author', 'Status'];

export function TaskTable({ rows }: { rows: LibraryRow[] }): ReactNode {
  const { selected, chosen } = useTaskList();
  return (
    <div className={classes.table}>
      <div className={classes.heading} aria-hidden>
        <div className={classes.columns}>
          {HEADINGS.map((name) => (
            <span key={name}>{name}</span>
          ))}
        </div>
      </div>
      <VirtualList
        label="Tasks"
        items={rows}
        keyOf={({ id }) => id}
        rowHeight={48}
        selected={selected}
        choice={{ chosen, onChange: (keys) => useTaskList.setState({ chosen: keys }) }}
        onSelect={({ id }) => useTaskList.setState({ selected: id })}
        onOpen={(row) => showTask(row.id, firstStageOf(row))}
      >
        {(row) => <Row row={row} chosen={chosen.has(row.id)} />}
      </VirtualList>
    </div>
  );
}

/** Plain elements, since a screenful is drawn anew for each letter that is typed. */
const Row = memo(({ row, chosen }: { row: LibraryRow; chosen: boolean }): ReactNode => {
  const { id, title, tags, env, state, difficulty, author, problems } = row;
  const broken = problems.length > 0;
  const notes = notesOn(row);
  return (
    <div className={classes.columns}>
      <div className={classes.tick} data-tick>
        <Checkbox.Indicator size="xs" radius="sm" checked={chosen} />
      </div>
      <div className={broken ? classes.wide : undefined}>
        <div className={classes.title}>{title}</div>
        <div className={broken ? classes.problem : classes.detail} title={problems.join('\n')}>
          {[id, ...(broken ? problems : tags)].join(' · ')}
        </div>
      </div>
      {!broken && (
        <>
          <div
            className={classes.notes}
            data-warns={row.stale.length > 0 || undefined}
            title={notes.join('\n')}
          >
            {notes.join(' · ')}
          </div>
          <span>{env}</span>
          <span>
            {state?.name} <span className={classes.dimmed}>{state ? `v${state.version}` : 'None'}</span>
          </span>
          <span className={classes.word}>{difficulty}</span>
          <span title={author}>{author}</span>
        </>
      )}
      <StatusBadge task={row} />
    </div>
  );
});

function notesOn({ stale, lacks, changesRequestedBy }: LibraryRow): string[] {
  return [
    ...(changesRequestedBy.length > 0 ? ['Changes requested'] : []),
    ...stale.map((mark) => STALENESS[mark]),
    ...(lacks.length > 0 ? [`Lacks ${lacks.join(', ')}`] : []),
  ];
}
