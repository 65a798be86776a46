import { IconRoute } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { StatusItem } from '../ui/status-item.tsx';
import { showGuide, useInPractice, useIsGuided, useStarting } from './store.ts';

/** Says that the guide is being prepared, or leads back to it. */
export function GuideStatus(): ReactNode {
  const { running, stop } = useStarting();
  const [inPractice, guided] = [useInPractice(), useIsGuided()];
  if (running) {
    return (
      <StatusItem icon={IconRoute} tooltip="Stop" onClick={stop}>
        Preparing the first task…
      </StatusItem>
    );
  }
  if (!inPractice || guided) return null;
  return (
    <StatusItem icon={IconRoute} tooltip="The checklist for this task" onClick={() => showGuide(true)}>
      Resume the guide
    </StatusItem>
  );
}
