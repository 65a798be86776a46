import { Button, Group, SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { TaskwrightError } from '#shared/errors.ts';
import { Settings, type SettingsView } from '#shared/settings.ts';
import { showError } from '../api/errors.ts';
import { parseAmount, showAmount } from './amounts.ts';
import { SettingField } from './setting-field.tsx';
import { saveKey, saveSettings } from './store.ts';

const KEY_PLACES: Record<SettingsView['keySource'], string> = {
  keychain: "Kept in the system's keychain.",
  environment: 'Taken from OPENAI_API_KEY. A key entered here is used instead.',
  memory: 'Kept in memory until Taskwright quits. Set OPENAI_API_KEY to have it at every start.',
  none: 'Never written to a workspace, a log or an export. A local server may need none.',
};

async function saveEndpoint(baseUrl: string): Promise<void> {
  if (baseUrl && !(/^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl))) {
    throw new TaskwrightError('bad-input', 'Give a whole address, such as http://localhost:11434/v1.');
  }
  await saveSettings({ baseUrl });
}

async function saveContextSize(text: string): Promise<void> {
  const advice = 'Give a whole number, 2,048 or more.';
  await saveSettings({ contextTokens: parseAmount(text, Settings.shape.contextTokens, advice) });
}

export function ModelSettings({
  settings: { saved, effective, keySource },
}: {
  settings: SettingsView;
}): ReactNode {
  const forgettable = keySource === 'keychain' || keySource === 'memory';
  return (
    <>
      <SettingField
        label="Endpoint"
        placeholder={effective.baseUrl || 'https://api.openai.com/v1'}
        saved={saved.baseUrl}
        onSave={saveEndpoint}
      />
      <SimpleGrid cols={2} spacing="sm">
        <SettingField
          label="Model"
          placeholder={effective.model || 'As the endpoint names it'}
          saved={saved.model}
          onSave={(model) => saveSettings({ model })}
        />
        <SettingField
          label="Context size in tokens"
          inputMode="numeric"
          saved={showAmount(saved.contextTokens)}
          onSave={saveContextSize}
        />
      </SimpleGrid>
      <Group gap={6} align="flex-end" wrap="nowrap">
        <SettingField
          label="API key"
          type="password"
          flex={1}
          description={KEY_PLACES[keySource]}
          placeholder={keySource === 'none' ? 'Paste a key' : 'A key is set. Paste another to replace it.'}
          saved=""
          onSave={async (key) => {
            if (key) await saveKey(key);
          }}
        />
        {forgettable && (
          <Button variant="default" onClick={() => saveKey(null).catch(showError)}>
            Forget the key
          </Button>
        )}
      </Group>
    </>
  );
}
