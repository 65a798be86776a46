import { Tooltip } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './status-item.module.css';

interface StatusItemProps {
  icon: Icon;
  tooltip: string;
  /** Something is missing or broken. */
  warning?: boolean;
  onClick(): void;
  children: ReactNode;
}

/** One item of the status bar. */
export function StatusItem({
  icon: Picture,
  tooltip,
  warning,
  onClick,
  children,
}: StatusItemProps): ReactNode {
  return (
    <Tooltip label={tooltip} multiline maw={420}>
      <button type="button" className={classes.item} data-warning={warning || undefined} onClick={onClick}>
        <Picture size={14} />
        {children}
      </button>
    </Tooltip>
  );
}
