import { Group, Text } from '@mantine/core';
import { IconPlugConnected } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Api } from '#shared/api/contract.ts';
import { api } from '../api/client.ts';
import { useEngineEvent } from '../api/events.ts';
import { useJob } from '../api/job.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { settingsSaved } from './store.ts';

export function ConnectionTest(): ReactNode {
  const job = useJob();
  const [answer, setAnswer] = useState<Awaited<ReturnType<Api['agent']['check']>>>();

  // An outcome says nothing about other settings.
  useEngineEvent('settings', () => {
    setAnswer(undefined);
    job.clearError();
  });

  const test = (): void =>
    void job.run(async ({ signal }) => {
      setAnswer(undefined);
      // The click may have left a field that is still being saved.
      await settingsSaved();
      setAnswer(await api.agent.check(undefined, { signal }));
    });

  return (
    <>
      <Group gap="sm" wrap="nowrap">
        <JobButton
          job={job}
          onStart={test}
          variant="default"
          flex="none"
          leftSection={<IconPlugConnected size={14} />}
        >
          Test connection
        </JobButton>
        <JobProgress job={job} waiting="Waiting for the model…" />
        {answer && (
          <Text role="status" c={answer.callsTools ? 'green' : 'yellow'}>
            {answer.callsTools
              ? `${answer.model} answers, and calls tools.`
              : `${answer.model} answers, but did not call a tool. The agent needs a model that does.`}
          </Text>
        )}
      </Group>
      <ErrorAlert error={job.error} />
    </>
  );
}
