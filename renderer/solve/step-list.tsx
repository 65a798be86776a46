import { Text } from '@mantine/core';
import { IconGripVertical } from '@tabler/icons-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import type { Call, CallStep } from '#shared/calls.ts';
import { referencesTo } from '#shared/references.ts';
import type { Task } from '#shared/task.ts';
import { Outcome } from '../console/call-card.tsx';
import { summarise } from '../console/summary.ts';
import { useStatementOf } from '../database/statements.ts';
import { VirtualList } from '../ui/virtual-list.tsx';
import classes from './solve.module.css';
import { stepActions } from './step-actions.tsx';
import { StepTarget } from './step-target.tsx';

const DRAG_TYPE = 'application/x-taskwright-step';

export interface StepRow {
  index: number;
  step: CallStep;
  /** What it did in the last replay. */
  call: Call | undefined;
}

export interface StepListProps {
  task: Task;
  rows: readonly StepRow[];
  selected: StepRow | undefined;
  onSelect(index: number): void;
  onEdit(row: StepRow): void;
}

export function StepList(props: StepListProps): ReactNode {
  const { task, rows, selected, onSelect, onEdit } = props;
  const [drag, setDrag] = useState<{ from: number; to: number }>();

  const sent = useMemo(() => JSON.stringify(task.solution ?? []), [task.solution]);

  const { actions, move } = stepActions(props);

  function onKeyDown(event: KeyboardEvent): void {
    const pressed =
      (event.altKey ? 'Alt+' : '') + event.key.replace('Arrow', '').replace('Backspace', 'Delete');
    const action = actions.find(({ keys }) => keys === pressed);
    if (!selected || !action) return;
    event.preventDefault();
    event.stopPropagation();
    action.run(selected);
  }

  const draggable = (index: number): ComponentProps<'div'> => ({
    draggable: true,
    onDragStart({ dataTransfer }) {
      dataTransfer.setData(DRAG_TYPE, '');
      setDrag({ from: index, to: index });
    },
    onDragOver(event) {
      if (!drag || !event.dataTransfer.types.includes(DRAG_TYPE)) return;
      event.preventDefault();
      if (drag.to !== index) setDrag({ ...drag, to: index });
    },
    onDrop() {
      if (drag) move(drag.from, index);
      setDrag(undefined);
    },
    onDragEnd: () => setDrag(undefined),
  });

  return (
    <div className={classes.steps} onKeyDownCapture={onKeyDown}>
      <VirtualList
        label="Steps"
        items={rows}
        keyOf={({ index }) => String(index)}
        rowHeight={28}
        selected={selected && String(selected.index)}
        onSelect={({ index }) => onSelect(index)}
      >
        {(row) => (
          // biome-ignore lint/a11y/noStaticElementInteractions: the list has keys for all of this.
          <div
            className={classes.step}
            data-drop={
              drag?.to === row.index && drag.to !== drag.from
                ? drag.to < drag.from
                  ? 'above'
                  : 'below'
                : undefined
            }
            onDoubleClick={() => onEdit(row)}
            {...draggable(row.index)}
          >
            <StepCells
              task={task}
              {...row}
              isReferredTo={!!row.step.name && (!!row.call?.live || referencesTo(row.step.name).test(sent))}
            />
          </div>
        )}
      </VirtualList>
    </div>
  );
}

interface StepCellsProps extends StepRow {
  task: Task;
  isReferredTo: boolean;
}

function StepCells({ task, index, step, call, isReferredTo }: StepCellsProps): ReactNode {
  const sql = useStatementOf(step);
  return (
    <>
      <IconGripVertical size={12} className={classes.grip} />
      <span className={classes.number}>{index + 1}</span>
      {call && <Outcome result={call.result} />}
      {!sql && <span className={classes.tool}>{step.tool}</span>}
      {isReferredTo && (
        <Text
          span
          size="xs"
          c="blue"
          ff="monospace"
          flex="none"
          title="Later steps use its result by this name"
        >
          {step.name}
        </Text>
      )}
      <StepTarget task={task} step={step} />
      <span className={classes.summary} title={sql}>
        {sql ? (
          <Text span inherit ff="monospace" c="var(--mantine-color-text)">
            {summarise(step.arguments)}
          </Text>
        ) : (
          summarise(step.arguments)
        )}{' '}
        {step.purpose && <i>{step.purpose}</i>}
      </span>
    </>
  );
}
