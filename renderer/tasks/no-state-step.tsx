import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { openDialog } from '../app/navigation.ts';
import { NextStep } from '../ui/next-step.tsx';

export function NoStateStep(): ReactNode {
  const choose = <Button onClick={() => openDialog({ name: 'task-details' })}>Choose a state…</Button>;
  return <NextStep actions={choose}>The task has no state yet.</NextStep>;
}
