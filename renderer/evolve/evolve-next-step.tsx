import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { count } from '#shared/format.ts';
import type { Task } from '#shared/task.ts';
import { AskAgentButton } from '../agent/ask-agent.tsx';
import { NextStep } from '../ui/next-step.tsx';
import { requestOf, showCandidates, usePlan } from './store.ts';

interface EvolveNextStepProps {
  task: Task;
  written: boolean;
  candidates: number;
}

export function EvolveNextStep({ task, written, candidates }: EvolveNextStepProps): ReactNode {
  const plan = usePlan(task);
  if (candidates > 0) {
    return (
      <NextStep onTo="solve" actions={<Button onClick={() => showCandidates(task)}>Show candidates</Button>}>
        {count(candidates, 'candidate waits', 'candidates wait')} for your decision.
      </NextStep>
    );
  }
  if (!written) {
    return (
      <NextStep actions={<AskAgentButton action="first-instruction" />}>
        Write a first instruction, or have the agent propose one from the state.
      </NextStep>
    );
  }
  const actions = (
    <>
      <AskAgentButton action="check-instruction" />
      <AskAgentButton {...requestOf(plan)} />
    </>
  );
  return (
    <NextStep done onTo="solve" actions={actions}>
      Make it harder while it stays fair, or go on and solve it.
    </NextStep>
  );
}
