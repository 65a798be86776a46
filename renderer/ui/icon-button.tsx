import { ActionIcon, type ActionIconProps, type ElementProps, Tooltip } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface IconButtonProps extends ActionIconProps, ElementProps<'button', keyof ActionIconProps> {
  icon: Icon;
  /** Its tooltip, and its name for a screen reader. */
  label: string;
  /** See `shortcutOf`. */
  shortcut?: string;
  /** Makes it a toggle. */
  pressed?: boolean;
}

export function IconButton({
  icon: Picture,
  label,
  shortcut,
  pressed,
  ...props
}: IconButtonProps): ReactNode {
  return (
    <Tooltip label={shortcut ? `${label} (${shortcut})` : label}>
      <ActionIcon
        size={26}
        aria-label={label}
        aria-pressed={pressed}
        variant={pressed ? 'light' : 'subtle'}
        {...props}
      >
        <Picture size={16} />
      </ActionIcon>
    </Tooltip>
  );
}
