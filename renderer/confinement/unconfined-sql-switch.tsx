import { Switch } from '@mantine/core';
import type { ReactNode } from 'react';
import { showError } from '../api/errors.ts';
import { saveSettings } from '../settings/store.ts';
import { useConfinement } from './confinement-status.tsx';

/** Only bubblewrap can hold a database server. With it, the setting means nothing, and is not shown. */
export function UnconfinedSqlSwitch({ allowed }: { allowed: boolean }): ReactNode {
  const finding = useConfinement();
  if (!finding || (finding.ok && finding.detail.startsWith('bubblewrap'))) return null;
  return (
    <Switch
      label="Let SQL run without confinement"
      description="SQL from a dump, a solver or the agent could read your files and run programs as you."
      checked={allowed}
      onChange={(event) => saveSettings({ sqlRunsUnconfined: event.currentTarget.checked }).catch(showError)}
    />
  );
}
