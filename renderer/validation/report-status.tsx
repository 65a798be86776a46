import { Badge, Loader, Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';
import { count, formatDuration } from '#shared/format.ts';
import type { Report } from '#shared/report.ts';
import type { Task } from '#shared/task.ts';
import { isSlow, useFreshness } from './rerun.ts';
import { useValidation } from './store.ts';
import classes from './validation.module.css';

/** One line on the latest report: what it says, and whether that still holds. */
export function ReportStatus({ task }: { task: Task }): ReactNode {
  const { state, error } = useFreshness(task);
  const { progress } = useValidation(task);
  const { report } = task;
  if (!report) return null;
  const took = formatDuration(report.durationMs);
  const pace = isSlow(task)
    ? `Validation takes ${took}, so it runs only on request.`
    : `Validation takes ${took}, and reruns as you edit.`;
  return (
    <Tooltip label={error?.message ?? pace} multiline maw={360}>
      <span role="status" aria-label="Validation" className={classes.status}>
        {state === 'updating' && <Loader size={12} color="gray" />}
        {state === 'stale' && <Badge color="yellow">{report.imported ? 'Not proven here' : 'Stale'}</Badge>}
        <span>
          {state === 'updating' && ((isSlow(task) && progress?.message) || 'Validating…')}
          {state === 'stale' && 'Runs on request'}
          {state === 'fresh' && `${verdictOf(report)} · ${took}`}
        </span>
      </span>
    </Tooltip>
  );
}

function verdictOf({ gates }: Report): string {
  return `${gates.filter(({ status }) => status === 'pass').length} of ${count(gates.length, 'gate')} passed`;
}
