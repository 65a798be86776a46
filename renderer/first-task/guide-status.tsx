import { IconRoute } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { StatusItem } from '../ui/status-item.tsx';
import { showGuide, useInPractice, useIsGuided } from './store.ts';

/** Leads back to the guide. */
export function GuideStatus(): ReactNode {
  const [inPractice, guided] = [useInPractice(), useIsGuided()];

  if (!inPractice || guided) return null;
  return (
    <StatusItem icon={IconRoute} tooltip="The checklist for this task" onClick={() => showGuide(true)}>
      Resume the guide
    </StatusItem>
  );
}
