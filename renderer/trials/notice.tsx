import type { ReactNode } from 'react';
import classes from './trials.module.css';

interface NoticeProps {
  warns?: boolean;
  actions?: ReactNode;
  children: ReactNode;
}

/** One line across the stage. */
export function Notice({ warns, actions, children }: NoticeProps): ReactNode {
  return (
    <div className={classes.notice} data-warns={warns || undefined}>
      <div>{children}</div>
      {actions}
    </div>
  );
}
