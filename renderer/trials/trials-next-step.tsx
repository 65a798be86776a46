import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { type TrialFlag, type TrialOverview, verdictOf } from '#shared/trial.ts';
import type { Verdict } from '#shared/verdict.ts';
import { showStage } from '../app/navigation.ts';
import { NoStateStep } from '../tasks/no-state-step.tsx';
import { NextStep } from '../ui/next-step.tsx';
import { lackOf, runJobOf } from './store.ts';
import { look, trialsOf } from './view.ts';
import { tally } from './words.ts';

export function TrialsNextStep({ task, overview }: { task: Task; overview: TrialOverview }): ReactNode {
  const useRun = runJobOf(task);
  const running = useRun((job) => job.running);
  const lack = lackOf(task);
  const round = overview.rounds.find(({ current }) => current);
  const [flag] = overview.flags;

  if (lack === 'state') return <NoStateStep />;
  if (lack === 'instruction')
    return <NextStep onTo="evolve">Write an instruction for solvers to try.</NextStep>;
  if (lack === 'verifier')
    return <NextStep onTo="verify">Write a verifier first, so that trials can be graded.</NextStep>;
  if (running || overview.live.length > 0)
    return <NextStep>Solvers are at work. They go on while you look at something else.</NextStep>;
  if (!round) {
    return (
      <NextStep onTo="export">
        {overview.rounds.length > 0
          ? 'The instruction or the state has changed. Run trials again, to see how hard the task is now.'
          : 'Let solvers try the task, to see how hard it is.'}
      </NextStep>
    );
  }
  if (overview.stale.length > 0)
    return <NextStep>The verifier has changed since these trials were graded.</NextStep>;
  if (flag) return <Flagged flag={flag} />;

  const read = (verdict: Verdict, label: string): ReactNode => {
    const selected = trialsOf(overview, round).findLast((trial) => verdictOf(trial) === verdict)?.id;
    return (
      <Button onClick={() => look({ tab: 'transcript', round: undefined, filter: 'all', selected })}>
        {label}
      </Button>
    );
  };
  const { passed, failed } = round.overall;
  if (passed + failed === 0)
    return <NextStep actions={read('error', 'See why')}>No trial got a verdict.</NextStep>;
  if (passed === 0) {
    return (
      <NextStep actions={read('fail', 'Read a failure')} onTo="export">
        No solver passed. Make sure that the task is hard, and not unfair.
      </NextStep>
    );
  }
  return (
    <NextStep done onTo="export">
      {tally(round.overall)}. Evolve the task further, or export it.
    </NextStep>
  );
}

function Flagged({ flag: { kind, message, trials } }: { flag: TrialFlag }): ReactNode {
  const show = (): void =>
    look({ tab: 'transcript', round: undefined, filter: 'all', selected: trials[0], pinned: trials[1] });
  return kind === 'everyone-passes' ? (
    <NextStep onTo="export" actions={<Button onClick={() => showStage('evolve')}>Evolve the task</Button>}>
      {message}
    </NextStep>
  ) : (
    <NextStep actions={<Button onClick={show}>Look at the end state</Button>}>{message}</NextStep>
  );
}
