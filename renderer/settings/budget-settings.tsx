import { SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Budget } from '#shared/budget.ts';
import type { SettingsView } from '#shared/settings.ts';
import { parseAmount, showAmount } from './amounts.ts';
import { SettingField } from './setting-field.tsx';
import { saveSettings } from './store.ts';

const LIMITS = [
  { name: 'turns', label: 'Turns', advice: 'Give a whole number, 1 or more.' },
  { name: 'tokens', label: 'Tokens', advice: 'Give a whole number, 1 or more, or nothing for no limit.' },
  {
    name: 'dollars',
    label: 'Dollars',
    advice: 'Give an amount above 0, such as 2.50, or nothing for no limit.',
  },
] as const;

export function BudgetSettings({ settings: { saved, effective } }: { settings: SettingsView }): ReactNode {
  const { model, prices } = effective;
  return (
    <>
      <SimpleGrid cols={3} spacing="sm">
        {LIMITS.map(({ name, label, advice }) => (
          <SettingField
            key={name}
            label={label}
            inputMode="decimal"
            placeholder={name === 'turns' ? undefined : 'No limit'}
            saved={showAmount(saved.budget[name])}
            onSave={(text) => {
              const limit = parseAmount(text, Budget.shape[name], advice);
              return saveSettings(({ budget }) => ({ budget: { ...budget, [name]: limit } }));
            }}
          />
        ))}
      </SimpleGrid>
      {saved.budget.dollars !== undefined && model && !prices[model] && (
        <Text role="status" c="yellow">
          A budget in dollars needs a price for {model}. Give it below.
        </Text>
      )}
    </>
  );
}
