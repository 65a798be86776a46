import { Button } from '@mantine/core';
import type { ReactNode } from 'react';

interface FilterButtonProps {
  label: string;
  /** How many items it lets through. */
  amount: number;
  pressed: boolean;
  onClick(): void;
}

/** One of a row of buttons that narrow a list. */
export function FilterButton({ label, amount, pressed, onClick }: FilterButtonProps): ReactNode {
  return (
    <Button
      size="compact-xs"
      color={pressed ? undefined : 'gray'}
      variant={pressed ? 'light' : 'subtle'}
      aria-pressed={pressed}
      onClick={onClick}
    >
      {label} {amount.toLocaleString('en-US')}
    </Button>
  );
}
