import { IconBox } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { showStage } from '../app/navigation.ts';
import { useTasks } from '../tasks/store.ts';
import { StatusItem } from '../ui/status-item.tsx';

export function SandboxStatus(): ReactNode {
  const state = useTasks(({ open }) => open?.state);
  if (!state) return null;
  return (
    <StatusItem icon={IconBox} tooltip="Show the sandbox" onClick={() => showStage('explore')}>
      Sandbox of {state.name}
    </StatusItem>
  );
}
