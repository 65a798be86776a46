import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ErrorDescription } from '#shared/errors.ts';
import { count, formatDuration } from '#shared/format.ts';
import { ONE_WORDING_CAUSE } from '#shared/rule.ts';
import { gradingFileOf, type Task } from '#shared/task.ts';
import { AskAgentButton } from '../agent/ask-agent.tsx';
import { shortcutOf } from '../app/commands.ts';
import { RULES } from '../rules/rule-editor.tsx';
import { NoStateStep } from '../tasks/no-state-step.tsx';
import { NextStep } from '../ui/next-step.tsx';
import { isSurvivors, stands, useFaults } from '../validation/faults.ts';
import { isSlow, useFreshness } from '../validation/rerun.ts';
import { ValidateButton } from '../validation/validate-button.tsx';
import { showBottomTab, useBottomTab } from './bottom-tabs.tsx';
import { problemOf } from './findings.ts';
import { revealPane } from './reveal.ts';
import { useResults } from './store.ts';

/** The first thing that stands between the task and a verifier that is known to be right. */
export function VerifyNextStep({ task }: { task: Task }): ReactNode {
  const { results, stale } = useResults(task);
  const { state, error } = useFreshness(task);
  const standing = useFaults(task).filter(stands);
  const tab = useBottomTab(task);

  if (!task.state) return <NoStateStep />;
  if (!gradingFileOf(task)) {
    return task.solution ? (
      <NextStep>Draft a verifier from the solution, or write one.</NextStep>
    ) : (
      <NextStep onTo="solve">Solve the task first, and a verifier can be drafted from the solution.</NextStep>
    );
  }

  const validate = <ValidateButton task={task} />;
  const repair = task.judge ? (
    validate
  ) : (
    <>
      <AskAgentButton action="repair-verifier">Repair with the agent</AskAgentButton>
      {validate}
    </>
  );
  const fix = task.judge ? (
    validate
  ) : (
    <>
      <AskAgentButton action="fix-survivors" />
      {validate}
    </>
  );
  const challenge = (
    <>
      <AskAgentButton action="cheat" />
      <AskAgentButton action="check-instruction" />
      {validate}
    </>
  );
  const loosen = (
    <>
      <Button onClick={() => revealPane(RULES)}>Set a rule</Button>
      {validate}
    </>
  );
  const fresh = stale ? undefined : results;
  const problem = fresh && problemOf(fresh);
  if (problem) return <NextStep actions={repair}>{problem}</NextStep>;
  if (state === 'updating') return <NextStep actions={validate}>Trying to fool the verifier…</NextStep>;
  if (state === 'stale') {
    return (
      <NextStep actions={<ValidateButton task={task} variant="filled" />}>{whyStale(task, error)}</NextStep>
    );
  }
  if (state === 'fresh' && task.status !== 'draft') {
    const warnings = standing.length > 0 && ` It has ${count(standing.length, 'warning')} to look at.`;
    if (standing.some(({ cause }) => cause === ONE_WORDING_CAUSE))
      return (
        <NextStep actions={loosen}>
          The task is valid, but a sentence passes only in your own words. Select it in Rules, and say what it
          must mention.{warnings}
        </NextStep>
      );
    return (
      <NextStep done onTo="trials" actions={challenge}>
        The task is valid, and ready to export. Trials show how hard it is.{warnings}
      </NextStep>
    );
  }
  if (state === 'fresh') {
    const failures = standing.filter(({ kind }) => kind === 'failure');
    const tooStrict =
      failures.length > 0 && failures.every(({ cause }) => cause === 'valid-example-rejected');
    if (tooStrict && !task.judge)
      return (
        <NextStep
          actions={
            <>
              <AskAgentButton action="repair-verifier">Repair with the agent</AskAgentButton>
              {loosen}
            </>
          }
        >
          The verifier rejects {count(failures.length, 'valid example')}. Say in Rules what may differ, or
          draft it again.
        </NextStep>
      );
    if (!standing.some(({ kind }) => kind === 'survivors') || standing.some(({ kind }) => kind === 'failure'))
      return (
        <NextStep actions={tab === 'survivors' && standing.some(isSurvivors) ? fix : repair}>
          Mend what the gates found.
        </NextStep>
      );
    const show = <Button onClick={() => showBottomTab(task.path, 'survivors')}>Show survivors</Button>;
    const survivors = task.report?.mutants.survived ?? 0;
    return (
      <NextStep
        actions={
          tab === 'survivors' ? (
            fix
          ) : (
            <>
              {show}
              {validate}
            </>
          )
        }
      >
        {task.judge
          ? `The judge accepts ${count(survivors, 'wrong answer')}. Give it guidance, or choose another model.`
          : `The verifier accepts ${count(survivors, 'wrong end state')}. Catch, keep or waive each group.`}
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

/** On one line, since a docstring wraps. */
function whyStale(task: Task, error: ErrorDescription | undefined): string {
  if (error?.code === 'untrusted')
    return 'The task has changed. Its code is not yours, so it runs only on request.';
  if (error) return `Validation could not run. ${error.message}`;
  if (task.judge) return 'The task has changed. Its judge is paid for, so validation runs only on request.';
  return task.report && isSlow(task)
    ? `The task has changed. Validation takes ${formatDuration(task.report.durationMs)}, so it runs only on request.`
    : 'The task has changed since it was validated.';
}
