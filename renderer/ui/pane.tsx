import type { ReactNode } from 'react';
import classes from './pane.module.css';

interface PaneProps {
  /** Also names the region for a screen reader. */
  title: string;
  /** Follows the title, dimmed: a count, or a state such as "Saved". */
  note?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** A titled region that fills its space. The body is a flex column, and scrolls. */
export function Pane({ title, note, actions, children }: PaneProps): ReactNode {
  return (
    <section className={classes.pane} aria-label={title}>
      <header className={classes.header}>
        <h2 className={classes.title}>{title}</h2>
        <span className={classes.note}>{note}</span>
        {actions}
      </header>
      <div className={classes.body}>{children}</div>
    </section>
  );
}
