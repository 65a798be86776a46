import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Pane } from '../ui/pane.tsx';
import { StageLayout } from '../ui/stage-layout.tsx';
import { BottomTabs } from '../verify/bottom-tabs.tsx';
import { RunButton } from '../verify/run-button.tsx';
import { useResults, useRunJob } from '../verify/store.ts';
import { Verdicts } from '../verify/verdicts.tsx';
import classes from '../verify/verify.module.css';
import { JudgeButton } from './buttons.tsx';

/** The Verify stage of a task that a model judges. */
export function JudgeBench({ task }: { task: Task }): ReactNode {
  const { results, stale, proven } = useResults(task);
  const running = useRunJob(task);
  const actions = (
    <>
      <JudgeButton task={task} size="compact-xs" variant="subtle" color="gray" />
      <RunButton task={task} />
    </>
  );
  const sidebar = (
    <Pane title="Verdicts">
      <div className={classes.results} data-stale={stale || undefined}>
        <Verdicts results={results} proven={proven} />
      </div>
    </Pane>
  );
  return (
    <StageLayout id="verify" sidebar={sidebar} bottom={<BottomTabs task={task} />} bottomSize="44%">
      <ErrorAlert m="xs" error={running.error} />
      <Pane title="Model judge" note={task.judge?.model} actions={actions}>
        <Stack p="md" gap="sm" maw={680}>
          <Text>
            The judge rates the result and the trajectory from 1 to 5 against the reference. Only a result of
            5 passes.
          </Text>
          <Text c="dimmed">
            A verdict takes two calls to the model. Validation also tries it on wrong answers, in about 20
            calls and one for each example. It runs only when you ask.
          </Text>
          <Text fw={600}>Guidance</Text>
          <Text style={{ whiteSpace: 'pre-wrap' }}>{task.judge?.guidance ?? 'None.'}</Text>
        </Stack>
      </Pane>
    </StageLayout>
  );
}
