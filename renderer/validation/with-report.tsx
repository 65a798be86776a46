import { Box } from '@mantine/core';
import { IconShieldCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Report } from '#shared/report.ts';
import type { Task } from '#shared/task.ts';
import { shortcutOf } from '../app/commands.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobProgress } from '../ui/job.tsx';
import { useFreshness } from './rerun.ts';
import { useValidation } from './store.ts';
import classes from './validation.module.css';

/** The frame of a view on the latest report, which stays in sight while the next is made. */
export function WithReport({
  task,
  children,
}: {
  task: Task;
  children(report: Report): ReactNode;
}): ReactNode {
  const job = useValidation(task);
  const { state } = useFreshness(task);
  return (
    <>
      <ErrorAlert error={job.error} m="xs" onClose={job.clearError} />
      {task.report ? (
        <div className={classes.report} data-outdated={state === 'stale' || undefined}>
          {children(task.report)}
        </div>
      ) : job.running ? (
        <Box m="auto" p="md" maw="100%">
          <JobProgress job={job} />
        </Box>
      ) : (
        <EmptyState icon={IconShieldCheck} title="Not validated yet">
          Validate ({shortcutOf('validate')}), and Taskwright tries to fool the verifier with wrong end
          states.
        </EmptyState>
      )}
    </>
  );
}
