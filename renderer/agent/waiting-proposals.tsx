import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { count } from '#shared/format.ts';
import { showAgent } from '../app/navigation.ts';
import { useProposals } from './store.ts';

/** Stands in for the hidden panel, since another agent may propose at any time. */
export function WaitingProposals({ task }: { task: string }): ReactNode {
  const waiting = useProposals(task)?.filter(({ status }) => status === 'pending').length;
  if (!waiting) return null;
  return (
    <Button variant="light" size="compact-xs" onClick={() => showAgent()}>
      {count(waiting, 'proposal')}
    </Button>
  );
}
