import type { ReactNode } from 'react';
import classes from './view-header.module.css';

interface ViewHeaderProps {
  title: string;
  /** Follows the title. */
  children?: ReactNode;
  actions?: ReactNode;
}

/** The top bar of a view that the rail leads to. */
export function ViewHeader({ title, children, actions }: ViewHeaderProps): ReactNode {
  return (
    <header className={classes.header}>
      <h1 className={classes.title}>{title}</h1>
      <div className={classes.middle}>{children}</div>
      {actions}
    </header>
  );
}
