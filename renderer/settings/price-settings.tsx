import { Button, Text, TextInput } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { Price } from '#shared/budget.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { SettingsView } from '#shared/settings.ts';
import { showError } from '../api/errors.ts';
import { useJob } from '../api/job.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { parseAmount, showAmount } from './amounts.ts';
import { SettingField } from './setting-field.tsx';
import classes from './settings.module.css';
import { saveSettings } from './store.ts';

const SIDES = ['input', 'output', 'cached'] as const;
const BLANK = { model: '', input: '', output: '', cached: '' };

const adviceOn = (side: keyof Price): string => `Give the ${side} price in dollars, such as 2.50 or 0.`;

/** Undefined removes the price. */
function savePrice(model: string, change: (before: Price | undefined) => Price | undefined): Promise<void> {
  return saveSettings(({ prices: { [model]: before, ...others } }) => {
    const price = change(before);
    return { prices: price ? { ...others, [model]: price } : others };
  });
}

export function PriceSettings({ settings: { saved, effective } }: { settings: SettingsView }): ReactNode {
  const prices = Object.entries(saved.prices).sort(([a], [b]) => a.localeCompare(b));
  return (
    <div className={classes.prices}>
      <Text fw={500}>Prices, in dollars for a million tokens</Text>
      <Text c="dimmed">Input</Text>
      <Text c="dimmed">Output</Text>
      <Text c="dimmed">Cached input</Text>
      <span />
      {prices.map(([model, price]) => (
        <PriceRow key={model} model={model} price={price} />
      ))}
      <NewPrice priced={Object.keys(saved.prices)} inUse={effective.model} />
    </div>
  );
}

function PriceRow({ model, price }: { model: string; price: Price }): ReactNode {
  return (
    <>
      <Text truncate title={model} lh="30px">
        {model}
      </Text>
      {SIDES.map((side) => (
        <SettingField
          key={side}
          aria-label={`${model}: ${side} price`}
          inputMode="decimal"
          placeholder={side === 'cached' ? 'As input' : undefined}
          saved={showAmount(price[side])}
          onSave={(text) => {
            const amount = parseAmount(text, Price.shape[side], adviceOn(side));
            return savePrice(model, (before = price) => ({ ...before, [side]: amount }));
          }}
        />
      ))}
      <IconButton
        icon={IconTrash}
        label={`Remove the price of ${model}`}
        size={30}
        onClick={() => savePrice(model, () => undefined).catch(showError)}
      />
    </>
  );
}

/** With no name typed, it prices the model in use. */
function NewPrice({ priced, inUse }: { priced: string[]; inUse: string }): ReactNode {
  const [typed, setTyped] = useState(BLANK);
  const job = useJob();
  const suggested = priced.includes(inUse) ? '' : inUse;

  function add(event: FormEvent): void {
    event.preventDefault();
    void job.run(async () => {
      const model = typed.model.trim() || suggested;
      if (!model) throw new TaskwrightError('bad-input', 'Name the model, as the endpoint names it.');
      if (priced.includes(model))
        throw new TaskwrightError('conflict', `${model} has a price already. Change it in its row.`);
      const price = Price.parse(
        Object.fromEntries(
          SIDES.map((side) => [side, parseAmount(typed[side], Price.shape[side], adviceOn(side))]),
        ),
      );
      await savePrice(model, () => price);
      setTyped(BLANK);
    });
  }

  const field = (name: keyof typeof BLANK, label: string, placeholder: string): ReactNode => (
    <TextInput
      aria-label={label}
      placeholder={placeholder}
      spellCheck={false}
      autoComplete="off"
      value={typed[name]}
      onChange={(event) => setTyped({ ...typed, [name]: event.currentTarget.value })}
    />
  );
  return (
    <form onSubmit={add}>
      {field('model', 'Model to price', suggested || 'Another model')}
      {field('input', 'Input price', 'Input')}
      {field('output', 'Output price', 'Output')}
      {field('cached', 'Cached input price', 'As input')}
      <Button type="submit" variant="default">
        Add
      </Button>
      <ErrorAlert error={job.error} style={{ gridColumn: '1 / -1' }} />
    </form>
  );
}
