import { IconLock, IconLockOpen } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Finding } from '#shared/settings.ts';
import { showView } from '../app/navigation.ts';
import { useSettings } from '../settings/store.ts';
import { StatusItem } from '../ui/status-item.tsx';

export function useConfinement(): Finding | undefined {
  return useSettings(({ findings }) => findings?.find(({ name }) => name === 'Confinement'));
}

export function ConfinementStatus(): ReactNode {
  const finding = useConfinement();
  if (!finding) return null;
  const { ok, detail, disables, remedy } = finding;
  const tooltip = ok
    ? 'Verifiers and scripts run with no network, and see only the task and its sandbox.'
    : [detail, disables, remedy].join(' ');
  return (
    <StatusItem
      icon={ok ? IconLock : IconLockOpen}
      tooltip={tooltip}
      warning={!ok}
      onClick={() => showView('settings')}
    >
      {ok ? detail : 'No confinement'}
    </StatusItem>
  );
}
