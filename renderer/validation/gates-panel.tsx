import { Badge, Text } from '@mantine/core';
import { IconShieldCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { count } from '#shared/format.ts';
import type { Report } from '#shared/report.ts';
import type { Task } from '#shared/task.ts';
import { shortcutOf } from '../app/commands.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobProgress } from '../ui/job.tsx';
import { TimeAgo } from '../ui/time-ago.tsx';
import { GateRow } from './gate-row.tsx';
import classes from './gates.module.css';
import { hasFreshReport, useValidation } from './store.ts';

/** The task's latest report, gate by gate. It fills a flex column; put a `ValidateButton` above it. */
export function GatesPanel({ task }: { task: Task }): ReactNode {
  const job = useValidation(task);
  const { report } = task;
  const stale = !hasFreshReport(task);
  return (
    <>
      <ErrorAlert error={job.error} m="xs" />
      {(job.running || report) && (
        <div className={classes.summary}>
          {job.running ? <JobProgress job={job} /> : report && <Summary report={report} stale={stale} />}
        </div>
      )}
      {report && (
        <>
          <ul className={classes.gates} aria-label="Gates" data-outdated={stale || job.running || undefined}>
            {report.gates.map((gate) => (
              <GateRow key={gate.name} gate={gate} />
            ))}
          </ul>
          <Text c="dimmed" size="xs" px="sm" py="xs">
            {conditionsOf(report)}
          </Text>
        </>
      )}
      {!report && !job.running && (
        <EmptyState icon={IconShieldCheck} title="Not validated yet">
          Validate ({shortcutOf('validate')}) to prove that doing nothing fails, and that the solution passes.
        </EmptyState>
      )}
    </>
  );
}

function Summary({ report, stale }: { report: Report; stale: boolean }): ReactNode {
  const passed = report.gates.filter(({ status }) => status === 'pass').length;
  if (stale) {
    return (
      <>
        <Badge color="yellow">Stale</Badge>
        <Text role="status">This report is out of date. Validate again.</Text>
      </>
    );
  }
  return (
    <>
      <Text role="status" flex={1}>
        <b>{report.valid ? 'Valid' : 'Not valid'}:</b> {passed} of {count(report.gates.length, 'gate')} passed
      </Text>
      <Text c="dimmed" size="xs">
        <TimeAgo at={report.validatedAt} />
      </Text>
    </>
  );
}

/** What was in force, since a report proves nothing about other versions. */
function conditionsOf({ verdicts, python, servers, confinement }: Report): string {
  return [
    count(verdicts, 'verifier run'),
    python && `Python ${python}`,
    ...servers.map(({ name, version }) => `${name} ${version}`),
    `confinement: ${confinement}`,
  ]
    .filter(Boolean)
    .join(' · ');
}
