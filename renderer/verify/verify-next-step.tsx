import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { type Task, VERIFIER_FILE } from '#shared/task.ts';
import { AskAgentButton } from '../agent/ask-agent.tsx';
import { shortcutOf } from '../app/commands.ts';
import { openDialog } from '../app/navigation.ts';
import { NextStep } from '../ui/next-step.tsx';
import { hasFreshReport } from '../validation/store.ts';
import { ValidateButton } from '../validation/validate-button.tsx';
import { problemOf } from './findings.ts';
import { useResults, useTyping } from './store.ts';

/** The first thing that stands between the task and a verifier that is known to be right. */
export function VerifyNextStep({ task }: { task: Task }): ReactNode {
  const { results, stale } = useResults(task);
  const typing = useTyping(task);

  if (!task.state) {
    const choose = <Button onClick={() => openDialog({ name: 'task-details' })}>Choose a state…</Button>;
    return <NextStep actions={choose}>The task has no state yet.</NextStep>;
  }
  if (!task.files[VERIFIER_FILE]) {
    return task.solution ? (
      <NextStep>Draft a verifier from the solution, or write one.</NextStep>
    ) : (
      <NextStep onTo="solve">Solve the task first, and a verifier can be drafted from the solution.</NextStep>
    );
  }

  const validate = <ValidateButton task={task} />;
  const fresh = stale ? undefined : results;
  const refused = !typing && hasFreshReport(task) && task.status === 'draft';
  const problem =
    (fresh && problemOf(fresh)) ?? (refused && 'Mend what the gates found, then validate again.');
  if (problem) {
    const actions = (
      <>
        <AskAgentButton action="repair-verifier">Repair with the agent</AskAgentButton>
        {validate}
      </>
    );
    return <NextStep actions={actions}>{problem}</NextStep>;
  }
  if (!typing && task.status !== 'draft') {
    return (
      <NextStep done onTo="export" actions={validate}>
        The task is valid, and ready to export.
      </NextStep>
    );
  }
  if (!fresh) {
    return (
      <NextStep actions={validate}>
        {results ? 'The task has changed. Run the verifier again' : 'Run the verifier'} ({shortcutOf('run')}):
        doing nothing should fail, and the solution should pass.
      </NextStep>
    );
  }
  return fresh.solved ? (
    <NextStep actions={<ValidateButton task={task} variant="filled" />}>
      Doing nothing fails, and the solution passes. Now validate the task.
    </NextStep>
  ) : (
    <NextStep onTo="solve" actions={validate}>
      Doing nothing fails. Record a solution, to show that the task can be passed.
    </NextStep>
  );
}
