import type { ReactNode } from 'react';
import { describeMarks, judgedBy } from '#shared/grading.ts';
import { LABELS, WANTED } from './findings.ts';
import { STATES, type Standing, type StateName } from './store.ts';
import classes from './verify.module.css';

type VerdictsProps = Pick<Standing, 'results' | 'proven'>;

export function Verdicts(props: VerdictsProps): ReactNode {
  return (
    <div className={classes.verdicts}>
      {STATES.map((state) => (
        <VerdictCard key={state} state={state} {...props} />
      ))}
    </div>
  );
}

function VerdictCard({ state, results, proven }: VerdictsProps & { state: StateName }): ReactNode {
  const run = results?.[state];
  const verdict = proven ? WANTED[state] : run?.verdict;
  const marks = run?.judged ? judgedBy([run.judged.model]) : describeMarks(run);
  const right = verdict === WANTED[state];
  return (
    <output
      className={classes.verdict}
      aria-label={LABELS[state]}
      data-tone={verdict && (right ? 'good' : 'bad')}
    >
      <span>{LABELS[state]}</span> <b>{verdict ?? (results ? 'no solution' : 'not run')}</b>{' '}
      <span>{right ? 'as it should' : `should ${WANTED[state]}`}</span>
      {marks && <span> {marks}</span>}
    </output>
  );
}
