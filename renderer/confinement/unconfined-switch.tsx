import { Switch } from '@mantine/core';
import type { ReactNode } from 'react';
import { showError } from '../api/errors.ts';
import { saveSettings } from '../settings/store.ts';
import { useConfinement } from './confinement-status.tsx';

/** Where there is a confinement, the setting means nothing, and is not shown. */
export function UnconfinedSwitch({ allowed }: { allowed: boolean }): ReactNode {
  const finding = useConfinement();
  if (!finding || finding.ok) return null;
  return (
    <Switch
      label="Let the agent run Python without confinement"
      description="This machine has none, so what the agent writes would run as you, with your files and your network."
      checked={allowed}
      onChange={(event) =>
        saveSettings({ agentRunsUnconfined: event.currentTarget.checked }).catch(showError)
      }
    />
  );
}
