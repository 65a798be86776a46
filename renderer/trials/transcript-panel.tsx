import { Button } from '@mantine/core';
import { IconColumns2, IconMessages } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import type { TrialOverview } from '#shared/trial.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import classes from './transcript.module.css';
import { TrialView } from './trial-view.tsx';
import { counterpartOf, look, useView } from './view.ts';

/** The selected trial, with the pinned one on its left. */
export function TranscriptPanel({ task, overview }: { task: Task; overview: TrialOverview }): ReactNode {
  const { selected, pinned } = useView();
  const all = [...overview.trials, ...overview.live];
  const shown = [...new Set([pinned, selected])].flatMap((id) => all.find((trial) => trial.id === id) ?? []);
  if (shown.length === 0) {
    return (
      <EmptyState icon={IconMessages} title="No trial is chosen">
        Choose a trial in the list to see its calls, what it changed, and each check.
      </EmptyState>
    );
  }
  return (
    <div className={classes.columns}>
      {shown.map((trial) => (
        <TrialView
          key={trial.id}
          task={task}
          trial={trial}
          stale={overview.stale.includes(trial.id)}
          round={overview.rounds.find(({ question }) => 'question' in trial && question === trial.question)}
        />
      ))}
    </div>
  );
}

/** Pins the trial in sight. The list then chooses the one beside it. */
export function CompareButton({ overview: { trials } }: { overview: TrialOverview }): ReactNode {
  const { selected, pinned } = useView();
  const trial = trials.find(({ id }) => id === selected);
  const comparing = trials.some(({ id }) => id === pinned);
  if (!comparing && (!trial || trials.length < 2)) return null;

  function toggle(): void {
    if (comparing || !trial) look({ pinned: undefined });
    else look({ pinned: trial.id, selected: counterpartOf(trial, trials)?.id });
  }
  return (
    <Button
      size="compact-xs"
      variant={comparing ? 'light' : 'subtle'}
      color={comparing ? undefined : 'gray'}
      aria-pressed={comparing}
      leftSection={<IconColumns2 size={14} />}
      onClick={toggle}
    >
      Side by side
    </Button>
  );
}
