import { type Icon, IconArrowDown, IconArrowUp, IconPencil, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { showError } from '../api/errors.ts';
import { formatKeys } from '../app/keys.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { deleteStep, moveStep } from './solution.ts';
import type { StepListProps, StepRow } from './step-list.tsx';

interface StepAction {
  icon: Icon;
  label: string;
  keys: string;
  run(row: StepRow): void;
}

/** What can be done with a step, by a key in the list or by a button below it. */
export function stepActions({ task, rows, onSelect, onEdit }: StepListProps): {
  actions: StepAction[];
  move(from: number, to: number): void;
} {
  function move(from: number, to: number): void {
    if (to === from || !rows[to]) return;
    onSelect(to);
    moveStep(task, from, to).catch(showError);
  }

  function remove({ index, step }: StepRow): void {
    deleteStep(task, index, step).then(() => onSelect(Math.min(index, rows.length - 2)), showError);
  }

  const actions = [
    {
      icon: IconArrowUp,
      label: 'Move up',
      keys: 'Alt+Up',
      run: ({ index }: StepRow) => move(index, index - 1),
    },
    {
      icon: IconArrowDown,
      label: 'Move down',
      keys: 'Alt+Down',
      run: ({ index }: StepRow) => move(index, index + 1),
    },
    { icon: IconPencil, label: 'Edit the step', keys: 'Enter', run: onEdit },
    { icon: IconTrash, label: 'Delete the step', keys: 'Delete', run: remove },
  ];

  return { actions, move };
}

/** Outside the list, since a screen reader cannot reach a button inside an option. */
export function StepButtons(props: StepListProps): ReactNode {
  const { selected } = props;
  return (
    selected &&
    stepActions(props).actions.map(({ icon, label, keys, run }) => (
      <IconButton
        key={label}
        icon={icon}
        label={label}
        shortcut={formatKeys(keys)}
        onClick={() => run(selected)}
      />
    ))
  );
}
