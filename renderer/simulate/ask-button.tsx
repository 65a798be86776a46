import { Stack, Text } from '@mantine/core';
import { IconSparkles } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { StatePin } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import classes from './simulate.module.css';

interface AskButtonProps {
  state: StatePin;
  wanted: 'calls' | 'handlers';
  onDone(by: string): void;
}

/** Closing the dialog stops the agent. What it has proposed until then is kept. */
export function AskButton({ state, wanted, onDone }: AskButtonProps): ReactNode {
  const job = useJob({ transient: true });
  const [said, setSaid] = useState('');

  async function ask(): Promise<void> {
    const answer = await job.run(({ follow, signal }) =>
      follow(api.simulation.ask({ state, wanted }, { signal })),
    );
    setSaid(answer?.said ?? '');
    if (answer) onDone(answer.by);
  }
  return (
    <Stack gap="xs" flex="none">
      <JobButton job={job} variant="default" leftSection={<IconSparkles size={14} />} onStart={ask}>
        Ask the agent for {wanted}
      </JobButton>
      <JobProgress job={job} />
      <ErrorAlert error={job.error} />
      {said && (
        <Text size="xs" c="dimmed" mah={120} className={classes.verbatim}>
          {said}
        </Text>
      )}
    </Stack>
  );
}
