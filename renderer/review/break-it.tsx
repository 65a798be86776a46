import { Button, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { IconPlayerPlayFilled } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { isCallStep, stepsOf } from '#shared/calls.ts';
import { INSTRUCTION_FILE, type Task } from '#shared/task.ts';
import type { Verdict, VerifierRun } from '#shared/verdict.ts';
import { api } from '../api/client.ts';
import { type JobContext, useJob } from '../api/job.ts';
import { offerToRestore } from '../sandbox/reset.ts';
import { inSandbox, useSandbox } from '../sandbox/store.ts';
import { changeTask } from '../tasks/store.ts';
import { CheckResults } from '../trials/check-results.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { Markdown } from '../ui/markdown.tsx';
import { NextStep } from '../ui/next-step.tsx';
import { ReasonDialog } from '../validation/reason-dialog.tsx';
import { changeDraft, draftOf, markRead, useDraft } from './draft.ts';
import { OwnSandbox, withTry } from './own-sandbox.tsx';
import classes from './review.module.css';
import type { PageProps } from './review-page.tsx';

const VERDICTS: Record<Verdict, string> = {
  pass: 'The verifier accepts this. If it is wrong, you have broken it.',
  fail: 'The verifier rejects this.',
  error: 'The verifier gave no verdict, which counts as a rejection.',
};

/** The reviewer looks for a wrong end state that the verifier accepts. */
export function BreakIt({ task, dossier }: PageProps): ReactNode {
  const [judging, replaying] = [useJob(), useJob()];
  const [attaching, setAttaching] = useState(false);
  const [judged, setJudged] = useState<{ of: string; run: VerifierRun }>();
  const { calls, changes } = useSandbox();
  const now = JSON.stringify([task.digest, useDraft(task).answer, stepsOf(calls), changes.length]);
  // A verdict on an earlier try says nothing of this one.
  const run = judged?.of === now ? judged.run : undefined;

  const judge = (): Promise<void> =>
    judging.run(async ({ follow, signal }) => {
      setJudged({
        of: now,
        run: await withTry(task, (input) => follow(api.review.judge(input, { signal }))),
      });
    });

  const startFromSolution = (): Promise<void> =>
    replaying.run(async ({ follow, signal }) => {
      const steps = task.solution ?? [];
      await inSandbox((sandbox) => follow(api.sandbox.replay({ sandbox, steps }, { signal })));
      changeDraft(task, {
        answer: steps.flatMap((step) => (isCallStep(step) ? [] : step.answer)).at(-1) ?? '',
      });
      if (stepsOf(calls).length > 0) offerToRestore('The solution took the place of your calls.', calls);
    });

  const actions = (
    <>
      <JobProgress job={judging.running ? judging : replaying} />
      <JobButton
        job={replaying}
        onStart={startFromSolution}
        variant="default"
        disabled={!task.solution || judging.running}
      >
        Start from the solution
      </JobButton>
      <JobButton
        job={judging}
        onStart={judge}
        disabled={replaying.running}
        leftSection={<IconPlayerPlayFilled size={12} />}
      >
        Run the verifier
      </JobButton>
    </>
  );
  const nextStep = (
    <>
      <NextStep actions={actions}>
        Leave a wrong result that the verifier accepts.{' '}
        {dossier.blind ? 'This is the sandbox of your blind try.' : 'This sandbox is yours alone.'}
      </NextStep>
      <ErrorAlert error={judging.error ?? replaying.error} m="xs" />
    </>
  );
  return (
    <OwnSandbox task={task} nextStep={nextStep} title={run ? 'Verdict and instruction' : 'Instruction'}>
      {run && (
        <section aria-label="Verdict" className={classes.verdict}>
          <Text role="status" fw={600}>
            {VERDICTS[run.verdict]}
          </Text>
          <CheckResults
            grade={{ ...run, error: run.error?.message, printed: `${run.stdout}\n${run.stderr}`.trim() }}
          />
          {run.verdict === 'pass' && (
            <Button onClick={() => setAttaching(true)}>Attach as a wrong example…</Button>
          )}
        </section>
      )}
      <Markdown>{task.files[INSTRUCTION_FILE]?.text ?? ''}</Markdown>
      {attaching && (
        <ReasonDialog
          title="Attach as a wrong example"
          subject="The task is a draft again until its verifier rejects this end state."
          label="What is wrong with it?"
          description="It is kept with the task, under your name."
          action="Attach"
          onSubmit={(note, context) => attach(task, note, context)}
          onClose={() => setAttaching(false)}
        />
      )}
    </OwnSandbox>
  );
}

async function attach(task: Task, note: string, { follow, signal }: JobContext): Promise<void> {
  const upToDate = draftOf(task).read?.digest === task.digest;
  const broken = await withTry(task, (input) =>
    changeTask(() => follow(api.review.attachBreak({ ...input, note }, { signal }))),
  );
  // The example changes the digest, but is nothing new to its maker.
  if (upToDate) markRead(broken);
  changeDraft(task, { tab: 'verifier' });
  notifications.show({ message: 'Attached. Comment on the line at fault, and request changes.' });
}
