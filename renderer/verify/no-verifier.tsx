import { Button, Stack } from '@mantine/core';
import { IconListCheck, IconWand } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { AskAgentButton } from '../agent/ask-agent.tsx';
import { showError } from '../api/errors.ts';
import { JudgeButton } from '../grading/buttons.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { type Drafting, startBlank } from './drafting.ts';

export function NoVerifier({ task, drafting }: { task: Task; drafting: Drafting }): ReactNode {
  const { job, start } = drafting;
  const actions = (
    <>
      <JobButton
        job={job}
        onStart={start}
        disabled={!task.solution || !task.state}
        leftSection={<IconWand size={14} />}
      >
        Draft from solution
      </JobButton>
      <Button variant="default" disabled={!task.state} onClick={() => startBlank(task).catch(showError)}>
        Start blank
      </Button>
      <JudgeButton task={task} variant="default" />
      <AskAgentButton action="write-verifier">Ask the agent</AskAgentButton>
    </>
  );
  return (
    <Stack m="auto" gap={0} align="center">
      <EmptyState icon={IconListCheck} title="No verifier yet" actions={actions}>
        A verifier is a Python script that grades the end state. A draft needs no model and no Python of
        yours: it checks what the solution changes, and that nothing else did.
      </EmptyState>
      <Stack mih={64} maw={440} align="center">
        <JobProgress job={job} />
        <ErrorAlert error={job.error} />
      </Stack>
    </Stack>
  );
}
