import type { Icon } from '@tabler/icons-react';
import type { ComponentProps, ReactNode } from 'react';
import classes from './notice.module.css';

interface NoticeProps extends Pick<ComponentProps<'section'>, 'role' | 'aria-label' | 'children'> {
  tone?: 'warning' | 'error';
  icon?: Icon;
  actions?: ReactNode;
}

/** A strip across a view, for something that holds until it is dealt with. */
export function Notice({ tone, icon: Picture, actions, children, ...props }: NoticeProps): ReactNode {
  return (
    <section className={classes.notice} data-tone={tone} {...props}>
      {Picture && <Picture size={16} className={classes.icon} />}
      <div className={classes.text}>{children}</div>
      {actions}
    </section>
  );
}
