import { Button, Code, Group } from '@mantine/core';
import { IconFlask } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import type { TrialOverview } from '#shared/trial.ts';
import { useModel } from '../agent/store.ts';
import { showView } from '../app/navigation.ts';
import { CopyIcon } from '../ui/copy-icon.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { DifficultyChart } from './difficulty-chart.tsx';
import { FailureModes } from './failure-modes.tsx';
import { ScoreTable } from './score-table.tsx';
import classes from './trials.module.css';
import { roundShown, trialsOf, useView } from './view.ts';
import { nameOfRound } from './words.ts';

export function ScoresPanel({ task, overview }: { task: Task; overview: TrialOverview }): ReactNode {
  const round = roundShown(
    overview,
    useView((view) => view.round),
  );
  if (!round) return <NoScores task={task} running={overview.live.length > 0} />;
  return (
    <div className={classes.page}>
      <section aria-label="Scores by model">
        <h3>
          {round.current ? 'The task as it is now' : nameOfRound(round)}
          {!round.current && <small>The instruction or the state has changed since.</small>}
        </h3>
        <ScoreTable round={round} />
      </section>
      <DifficultyChart rounds={overview.rounds} shown={round} />
      <FailureModes task={task} trials={trialsOf(overview, round)} />
    </div>
  );
}

function NoScores({ task, running }: { task: Task; running: boolean }): ReactNode {
  const model = useModel();
  if (running) {
    return (
      <EmptyState icon={IconFlask} title="No trial has ended yet">
        Choose one in the list to watch it.
      </EmptyState>
    );
  }
  const command = `taskwright mcp --solve ${task.id}`;
  const actions = (
    <>
      <Group gap={4} wrap="nowrap" justify="center" w="100%">
        <Code>{command}</Code>
        <CopyIcon text={command} what="the command" />
      </Group>
      {!model && <Button onClick={() => showView('settings')}>Open Settings</Button>}
    </>
  );
  return (
    <EmptyState
      icon={IconFlask}
      title={model ? 'No trials yet' : 'Connect a model to run trials'}
      actions={actions}
    >
      {model
        ? 'In a trial, a solver gets the instruction and the tools of a fresh sandbox, and the verifier grades what it leaves.'
        : 'Name a model in Settings, on any OpenAI-compatible endpoint, hosted or local.'}{' '}
      To record trials of any other agent, give it this command as an MCP server, run in the workspace's
      folder.
    </EmptyState>
  );
}
