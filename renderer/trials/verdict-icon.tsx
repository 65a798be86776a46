import type { ReactNode } from 'react';
import type { Verdict } from '#shared/verdict.ts';
import { StatusIcon } from '../validation/status-icon.tsx';
import classes from './trials.module.css';

export function VerdictIcon({ verdict }: { verdict: Verdict }): ReactNode {
  return (
    <span role="img" aria-label={verdict} className={classes.verdict}>
      <StatusIcon status={verdict === 'error' ? 'warn' : verdict} />
    </span>
  );
}
