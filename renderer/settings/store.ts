import pLimit from 'p-limit';
import { create } from 'zustand';
import type { Finding, SecretName, Settings, SettingsView } from '#shared/settings.ts';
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

const queue = pLimit(1);

const inTurn = (save: () => Promise<SettingsView>): Promise<void> =>
  queue(async () => useSettings.setState({ settings: await save() }));

/** The engine takes the settings whole, so each change builds on the last. */
export function saveSettings(
  change: Partial<Settings> | ((saved: Settings) => Partial<Settings>),
): Promise<void> {
  return inTurn(async () => {
    const { saved } = await api.settings.get();
    return api.settings.save({ ...saved, ...(typeof change === 'function' ? change(saved) : change) });
  });
}

/** Null forgets the key. */
export const saveKey = (name: SecretName, key: string | null): Promise<void> =>
  inTurn(() => api.settings.setKey({ name, key }));

export const settingsSaved = (): Promise<void> => queue(() => undefined);

function refresh(): void {
  readSettings().then(runDoctor).catch(showError);
}

onEngineEvent('settings', refresh);
refresh();
