import { Badge, Loader, Select } from '@mantine/core';
import { IconPinFilled } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { count, formatDuration } from '#shared/format.ts';
import { describeMarks } from '#shared/grading.ts';
import {
  describeReported,
  type LiveTrial,
  type Round,
  type Trial,
  type TrialOverview,
  verdictOf,
} from '#shared/trial.ts';
import { FilterButton } from '../ui/filter-button.tsx';
import { Pane } from '../ui/pane.tsx';
import { VirtualList } from '../ui/virtual-list.tsx';
import classes from './trials.module.css';
import { VerdictIcon } from './verdict-icon.tsx';
import { ALL_ROUNDS, type Filter, look, roundShown, showTrial, trialsOf, useView } from './view.ts';
import { MODES, nameOf, nameOfRound } from './words.ts';

const FILTERS: Record<Filter, string> = {
  all: 'All',
  pass: 'Pass',
  fail: 'Fail',
  error: 'Error',
  flipped: 'Flipped',
};

const matches = (trial: Trial, filter: Filter): boolean =>
  filter === 'all' || (filter === 'flipped' ? !!trial.flippedFrom : verdictOf(trial) === filter);

/** The trials under way, and then those of a round, newest first. */
export function TrialList({ overview }: { overview: TrialOverview }): ReactNode {
  const view = useView();
  const round = roundShown(overview, view.round);
  const everyRound = view.round === ALL_ROUNDS;
  const trials = (everyRound ? overview.trials : trialsOf(overview, round)).toReversed();
  const groups = (Object.keys(FILTERS) as Filter[])
    .map((filter) => ({ filter, rows: trials.filter((trial) => matches(trial, filter)) }))
    .filter(({ rows }) => rows.length > 0);
  const shown = groups.find(({ filter }) => filter === view.filter) ?? groups[0];
  const live = overview.live.filter(({ id }) => !trials.some((trial) => trial.id === id));

  const rounds = overview.rounds.some((other) => other !== round) && (
    <Select
      aria-label="Round"
      size="xs"
      variant="unstyled"
      w={150}
      styles={{ input: { textAlign: 'right' } }}
      comboboxProps={{ width: 200, position: 'bottom-end' }}
      placeholder="Now"
      data={[...overview.rounds.toReversed().map(optionOf), { value: ALL_ROUNDS, label: 'All rounds' }]}
      value={everyRound ? ALL_ROUNDS : (round?.question ?? null)}
      onChange={(chosen) => look({ round: chosen ?? undefined })}
    />
  );
  return (
    <Pane title="Trials" actions={rounds}>
      {shown && (
        <div className={classes.filters}>
          {groups.map(({ filter, rows }) => (
            <FilterButton
              key={filter}
              label={FILTERS[filter]}
              amount={rows.length}
              pressed={filter === shown.filter}
              onClick={() => look({ filter })}
            />
          ))}
        </div>
      )}
      <VirtualList<Trial | LiveTrial>
        label="Trials"
        items={[...live, ...(shown?.rows ?? [])]}
        keyOf={({ id }) => id}
        rowHeight={42}
        selected={view.selected}
        onSelect={({ id }) => showTrial(id)}
      >
        {(trial) =>
          'doing' in trial ? (
            <LiveRow trial={trial} />
          ) : (
            <Row trial={trial} pinned={trial.id === view.pinned} />
          )
        }
      </VirtualList>
    </Pane>
  );
}

const optionOf = (round: Round): { value: string; label: string } => ({
  value: round.question,
  label: round.current && round.revision ? `${nameOfRound(round)} (now)` : nameOfRound(round),
});

function LiveRow({ trial }: { trial: LiveTrial }): ReactNode {
  return (
    <>
      <Loader role="img" size={15} aria-label="Running" />
      <Lines trial={trial} note={trial.doing} />
      <span className={classes.aside}>{count(trial.turns, 'turn')}</span>
    </>
  );
}

function Row({ trial, pinned }: { trial: Trial; pinned: boolean }): ReactNode {
  const { label, grade, error, flippedFrom, toolCalls, durationMs } = trial;
  const verdict = verdictOf(trial);
  const why =
    verdict === 'fail' && label
      ? MODES[label.mode].label
      : (error ?? grade?.error ?? describeReported(trial));
  const notes = [describeMarks(grade), why ?? `${count(toolCalls, 'call')} · ${formatDuration(durationMs)}`];
  return (
    <>
      <VerdictIcon verdict={verdict} />
      <Lines trial={trial} note={notes.filter(Boolean).join(' · ')} />
      {pinned && <IconPinFilled size={13} role="img" aria-label="Pinned" color="var(--tw-accent)" />}
      {flippedFrom && (
        <Badge color="yellow" flex="none">
          was {flippedFrom.verdict}
        </Badge>
      )}
    </>
  );
}

function Lines({ trial, note }: { trial: Trial | LiveTrial; note: string }): ReactNode {
  return (
    <span className={classes.lines}>
      <span title={nameOf(trial)}>{nameOf(trial)}</span>
      <span title={note}>{note}</span>
    </span>
  );
}
