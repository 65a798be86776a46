import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { count, sample } from '#shared/format.ts';
import type { Task } from '#shared/task.ts';
import type { Batch, TrialOverview } from '#shared/trial.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobProgress } from '../ui/job.tsx';
import { Notice } from '../ui/notice.tsx';
import { TimeAgo } from '../ui/time-ago.tsx';
import { Regrading } from './regrading.tsx';
import { resumeBatch, runJobOf } from './store.ts';
import classes from './trials.module.css';

/** What is under way, what was left undone, and what went wrong. */
export function Notices({ task, overview }: { task: Task; overview: TrialOverview }): ReactNode {
  const useRun = runJobOf(task);
  const job = useRun();
  return (
    <div className={classes.notices}>
      <ErrorAlert error={job.error} radius={0} onClose={job.clearError} />
      {job.running ? (
        <Notice>
          <JobProgress job={job} />
        </Notice>
      ) : (
        overview.unfinished.map((batch) => <Unfinished key={batch.id} task={task} batch={batch} />)
      )}
      <Regrading task={task} stale={overview.stale} />
      {overview.problems.map((problem) => (
        <Notice key={problem} tone="warning">
          {problem}
        </Notice>
      ))}
    </div>
  );
}

function Unfinished({
  task,
  batch: { id, at, models, left, running },
}: {
  task: Task;
  batch: Batch;
}): ReactNode {
  const actions = (
    <>
      <Button size="compact-xs" variant="light" onClick={() => resumeBatch(task, id)}>
        Resume
      </Button>
      <Button
        size="compact-xs"
        variant="subtle"
        color="gray"
        onClick={() => api.trial.abandon({ task: task.id, batch: id }).catch(showError)}
      >
        Forget
      </Button>
    </>
  );
  return (
    <Notice actions={!running && actions}>
      A run of {sample(models)}, started <TimeAgo at={at} />, {running ? 'is under way' : 'stopped'} with{' '}
      {count(left, 'trial')} left.
    </Notice>
  );
}
