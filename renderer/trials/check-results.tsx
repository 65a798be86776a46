import type { ReactNode } from 'react';
import { count } from '#shared/format.ts';
import { formatScore } from '#shared/grading.ts';
import type { Grade } from '#shared/trial.ts';
import type { Check } from '#shared/verdict.ts';
import { Ratings } from '../grading/ratings.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import classes from './transcript.module.css';
import { VerdictIcon } from './verdict-icon.tsx';

/** The checks that failed or have flipped. Those that simply pass are folded away. */
export function CheckResults({
  grade: { checks, error, verdict, score, judged, printed },
  before,
}: {
  grade: Omit<Grade, 'verifier'>;
  before?: Grade;
}): ReactNode {
  const wasFailing = ({ name }: Check): boolean =>
    !!before?.checks.some((old) => old.name === name && old.status === 'fail');
  const notable = checks.filter((check) => check.status === 'fail' || wasFailing(check));
  const quiet = checks.filter((check) => !notable.includes(check));
  const list = (some: Check[]): ReactNode => (
    <ul className={classes.checks}>
      {some.map((check, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a verifier may print one name twice.
        <li key={index}>
          <VerdictIcon verdict={check.status} />
          <span>
            {check.name}{' '}
            <small>{check.status === 'pass' && wasFailing(check) ? 'failed before' : check.message}</small>
          </span>
        </li>
      ))}
    </ul>
  );
  const alert = <ErrorAlert error={error ? { message: error } : null} />;
  if (judged)
    return (
      <>
        {alert}
        <Ratings judged={judged} />
      </>
    );
  return (
    <>
      {alert}
      {score !== undefined && <p>It scores {formatScore(score)}.</p>}
      {checks.length === 0 && !error && <p>The verdict is {verdict}, and the verifier named no check.</p>}
      {notable.length > 0 && list(notable)}
      {printed && (
        <details open={notable.length === 0 && (checks.length === 0 || verdict !== 'pass')}>
          <summary>What the verifier printed</summary>
          <pre className={classes.printed}>{printed}</pre>
        </details>
      )}
      {quiet.length > 0 && (
        <details>
          <summary>{count(quiet.length, notable.length > 0 ? 'other check' : 'check')} passed</summary>
          {list(quiet)}
        </details>
      )}
    </>
  );
}
