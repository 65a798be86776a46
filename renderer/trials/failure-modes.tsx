import { Anchor, Group } from '@mantine/core';
import { IconSparkles } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { FailureMode, type Trial, verdictOf } from '#shared/trial.ts';
import { useModel } from '../agent/store.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import classes from './scores.module.css';
import { labelFailures, labelJobOf } from './store.ts';
import { showTrial } from './view.ts';
import { MODES } from './words.ts';

const SOURCES = [
  ['rule', 'by rule'],
  ['model', 'model-labelled'],
  ['person', 'by a person'],
] as const;

/** A round's failures, counted by their label. */
export function FailureModes({ task, trials }: { task: Task; trials: Trial[] }): ReactNode {
  const useLabelling = labelJobOf(task);
  const job = useLabelling();
  const model = useModel();
  const failures = trials.filter((trial) => verdictOf(trial) === 'fail');
  if (failures.length === 0) return null;

  const unlabelled = failures.filter(({ label }) => !label);
  const groups = FailureMode.options
    .map((mode) => ({ ...MODES[mode], trials: failures.filter(({ label }) => label?.mode === mode) }))
    .sort((a, b) => b.trials.length - a.trials.length);
  return (
    <section aria-label="Failures">
      <h3>Why solvers failed</h3>
      <ul className={classes.modes}>
        {groups.map((group) => (
          <ModeRow key={group.label} {...group} />
        ))}
        <ModeRow label="Not labelled" about="No rule could tell." trials={unlabelled} />
      </ul>
      {model && unlabelled.length > 0 && (
        <Group gap="sm" mt={6} wrap="nowrap">
          <JobButton
            job={job}
            onStart={() => labelFailures(task)}
            flex="none"
            variant="default"
            leftSection={<IconSparkles size={14} />}
          >
            Label the rest with the model
          </JobButton>
          <JobProgress job={job} />
        </Group>
      )}
      <ErrorAlert error={job.error} mt={6} />
    </section>
  );
}

function ModeRow({ label, about, trials }: { label: string; about: string; trials: Trial[] }): ReactNode {
  const latest = trials.at(-1);
  if (!latest) return null;
  const sources = SOURCES.flatMap(([by, words]) => {
    const amount = trials.filter((trial) => trial.label?.by === by).length;
    return amount > 0 ? [`${amount} ${words}`] : [];
  });
  return (
    <li>
      <b>{trials.length}</b>
      <Anchor component="button" type="button" title={about} onClick={() => showTrial(latest.id)}>
        {label}
      </Anchor>
      <small>{sources.join(', ') || about}</small>
    </li>
  );
}
