import { create } from 'zustand';
import type { Finding, Settings, SettingsView } from '#shared/settings.ts';
import { api } from '../api/client.ts';
import { coalesce } from '../api/coalesce.ts';
import { showError } from '../api/errors.ts';
import { onEngineEvent } from '../api/events.ts';

interface SettingsState {
  /** Null until the engine has answered. */
  settings: SettingsView | null;
  /** What `doctor` found. Null until it has looked. */
  findings: Finding[] | null;
}

export const useSettings = create<SettingsState>(() => ({ settings: null, findings: null }));

const readSettings = coalesce(async () => useSettings.setState({ settings: await api.settings.get() }));

export const runDoctor = coalesce(async () => useSettings.setState(await api.system.doctor()));

let saving: Promise<unknown> = Promise.resolve();

/** The engine takes the settings whole, so changes wait their turn and each builds on the last. */
export function saveSettings(change: Partial<Settings>): Promise<void> {
  const saved = saving.then(async () => {
    const current = await api.settings.get();
    useSettings.setState({ settings: await api.settings.save({ ...current.saved, ...change }) });
  });
  saving = saved.catch(() => undefined);
  return saved;
}

/** Null forgets the key. */
export async function saveKey(key: string | null): Promise<void> {
  useSettings.setState({ settings: await api.settings.setKey({ key }) });
}

function refresh(): void {
  readSettings().then(runDoctor).catch(showError);
}

onEngineEvent('settings', refresh);
refresh();
