import { IconRoute } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { EmptyState } from '../ui/empty-state.tsx';
import { JobBar } from '../ui/job.tsx';
import { useStarting } from './store.ts';

/** Stands in for the Tasks view until the practice task is there. */
export function Preparing(): ReactNode {
  return (
    <EmptyState icon={IconRoute} title="Preparing your first task" actions={<JobBar job={useStarting()} />}>
      It starts from a small folder of invoices, which is added to this workspace.
    </EmptyState>
  );
}
