import { Badge, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { cautionsOf } from '#shared/cautions.ts';
import { count, sample } from '#shared/format.ts';
import { CHECKLIST, type Confirmation, type Dossier } from '#shared/review.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { useQuery } from '../api/query.ts';
import { CheckResults } from '../trials/check-results.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton } from '../ui/job.tsx';
import { TimeAgo } from '../ui/time-ago.tsx';
import { unprovenChecks } from '../validation/faults.ts';
import { CommentList } from './comment-list.tsx';
import type { PageProps } from './review-page.tsx';
import { Fact, Section } from './section.tsx';
import classes from './summary.module.css';

const describe = ({ how, by }: Confirmation): string =>
  how === 'blind' ? `${by}, solving blind` : `${by}, in a trial`;

/** How far the task is from approved, and whether anyone has confirmed its result. */
export function Standing({ task, dossier }: PageProps): ReactNode {
  const { standing, confirmations, failedAttempts, ungradedAttempts, blind } = dossier;
  const { approvedBy, approvalsNeeded, obstacles } = standing;
  const failures =
    failedAttempts > 0 && ` ${count(failedAttempts, 'independent try', 'independent tries')} did not pass.`;
  const unproven = unprovenChecks(task.report);
  return (
    <Section title="Standing" note={`${approvedBy.length} of ${count(approvalsNeeded, 'approval')}`}>
      {confirmations.length > 0 ? (
        <Fact status="pass">
          <b>Confirmed</b> by {[...new Set(confirmations.map(describe))].join('; ')}.{failures}
        </Fact>
      ) : (
        <Fact status="warn">
          <b>Unconfirmed.</b> Nobody has reached the expected result independently, and a wrong solution
          passes every gate.{failures}
        </Fact>
      )}
      {[...new Set(cautionsOf(task))].map((caution) => (
        <Fact key={caution} status="warn">
          {caution}
        </Fact>
      ))}
      {unproven.length > 0 && (
        <Fact status="warn">
          <b>Unproven:</b> {unproven.join(', ')}. Only the live service can run{' '}
          {unproven.length > 1 ? 'these checks' : 'this check'}, and no gate has.
        </Fact>
      )}
      {ungradedAttempts > 0 && <Ungraded task={task} tries={ungradedAttempts} />}
      {blind && blind.verdict !== 'pass' && <FailedBlindTry task={task} blind={blind} />}
      {task.staleAnswer && (
        <Fact status="warn">
          <b>The answer may be stale.</b> Since {task.staleAnswer.from.name} v{task.staleAnswer.from.version},
          what the solution reads has changed: {sample(task.staleAnswer.inputs, 5)}.
        </Fact>
      )}
      {approvedBy.length > 0 && <Fact status="pass">Approved by {approvedBy.join(', ')}.</Fact>}
      {obstacles.map((obstacle) => (
        <Fact key={obstacle} status="skipped">
          {obstacle}
        </Fact>
      ))}
    </Section>
  );
}

/** Only the verifier as it is now can confirm the result. */
function Ungraded({ task, tries }: { task: Task; tries: number }): ReactNode {
  const job = useJob();
  const regrade = (): void =>
    void job.run(({ follow, signal }) => follow(api.trial.regrade({ task: task.id }, { signal })));
  return (
    <Fact status="warn">
      <Group gap="xs">
        The verifier has changed since it graded {count(tries, 'independent try', 'independent tries')}.
        <JobButton job={job} onStart={regrade} size="compact-xs" variant="default">
          Regrade
        </JobButton>
      </Group>
      <ErrorAlert error={job.error} />
    </Fact>
  );
}

function FailedBlindTry({ task, blind }: { task: Task; blind: NonNullable<Dossier['blind']> }): ReactNode {
  const { data } = useQuery(
    () => api.trial.show({ task: task.id, trial: blind.trial }),
    [blind.trial, task.digest],
  );
  return (
    <Fact status="fail">
      <b>Your blind try did not pass.</b> Either you slipped, or the instruction, the solution or the verifier
      is at fault.
      {data?.trial.grade && <CheckResults grade={data.trial.grade} />}
    </Fact>
  );
}

export function Reviews({ task: { reviews, digest } }: { task: Task }): ReactNode {
  if (reviews.length === 0) return null;
  return (
    <Section title="Reviews">
      {reviews.toReversed().map((review) => {
        const approves = review.decision === 'approve';
        const stale = review.digest !== digest;
        return (
          <Fact key={review.id} status={stale ? 'skipped' : approves ? 'pass' : 'fail'}>
            <b>{review.reviewer}</b> {approves ? 'approved' : 'asked for changes'}{' '}
            <span className={classes.quiet}>
              <TimeAgo at={review.at} /> · ticked {review.checked.length} of {Object.keys(CHECKLIST).length}
            </span>{' '}
            {stale && (
              <Badge color="gray" title="The task has been edited since.">
                Stale
              </Badge>
            )}
            {review.note && <p className={classes.written}>{review.note}</p>}
            <CommentList comments={review.comments} />
          </Fact>
        );
      })}
    </Section>
  );
}
