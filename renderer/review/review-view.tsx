import { Button } from '@mantine/core';
import { IconArrowLeft, IconFileAlert } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { isJustBroken } from '#shared/cautions.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { useEngineEvent } from '../api/events.ts';
import { useQuery } from '../api/query.ts';
import { firstStageOf, showQueue, showStage } from '../app/navigation.ts';
import { useSettings } from '../settings/store.ts';
import { StatusBadge } from '../tasks/status-badge.tsx';
import { useTasks } from '../tasks/store.ts';
import header from '../tasks/task-header.module.css';
import { TaskProblems } from '../tasks/task-problems.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { JobProgress } from '../ui/job.tsx';
import { useValidation } from '../validation/store.ts';
import { ValidateButton } from '../validation/validate-button.tsx';
import { BlindOffer, BlindSolve } from './blind.tsx';
import { loadDraft, useDraft } from './draft.ts';
import classes from './review.module.css';
import { ReviewPage } from './review-page.tsx';

/** The open task, as its reviewer sees it. */
export function ReviewView(): ReactNode {
  const { open: task, error } = useTasks();
  if (error) {
    return (
      <EmptyState
        icon={IconFileAlert}
        title="This task cannot be opened"
        actions={<Button onClick={showQueue}>Show the queue</Button>}
      >
        {error.message}
      </EmptyState>
    );
  }
  return task && <Review task={task} />;
}

function Review({ task }: { task: Task }): ReactNode {
  const { step } = useDraft(task);
  const reviewer = useSettings(({ settings }) => settings?.effective.author ?? '');
  const validation = useValidation(task);
  const query = useQuery(
    (signal) => loadDraft(task).then(() => api.review.dossier({ task: task.id }, { signal })),
    [task],
  );
  useEngineEvent('trials', (event) => event.task === task.id && query.reload());
  useEngineEvent('settings', query.reload);
  const dossier = query.data;
  const unseen = step !== 'page' && !!dossier && !dossier.cannotSolveBlind && !dossier.blind;
  const about = [
    task.author && `by ${task.author}`,
    task.state && `${task.state.name} v${task.state.version}`,
    task.difficulty,
  ];
  return (
    <>
      <header className={classes.header}>
        <IconButton icon={IconArrowLeft} label="The queue" onClick={showQueue} />
        <h1 className={header.title} title={task.id}>
          {task.title}
        </h1>
        <span className={classes.about}>{about.filter(Boolean).join(' · ')}</span>
        <JobProgress job={validation} />
        <StatusBadge task={task} />
        <ValidateButton
          task={task}
          flex="none"
          variant={task.status === 'draft' && !isJustBroken(task, reviewer) ? 'filled' : 'default'}
        >
          Revalidate
        </ValidateButton>
        <Button variant="default" flex="none" onClick={() => showStage(firstStageOf(dossier?.standing))}>
          Open as author
        </Button>
      </header>
      <TaskProblems task={task} />
      <ErrorAlert error={query.error} m="xs" />
      <ErrorAlert error={validation.error} m="xs" onClose={validation.clearError} />
      {unseen && (step === 'blind' ? <BlindSolve task={task} /> : <BlindOffer task={task} />)}
      {dossier && !unseen && <ReviewPage task={task} dossier={dossier} />}
    </>
  );
}
