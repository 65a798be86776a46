import { Anchor, Button, NumberInput, TagsInput, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { count, sample } from '#shared/format.ts';
import type { LibraryRow } from '#shared/library.ts';
import { showView } from '../app/navigation.ts';
import { useSettings } from '../settings/store.ts';
import { useRunChoice } from '../trials/store.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { Form } from '../ui/form.tsx';
import { tryAll, whyNotTriable } from './bulk.ts';

export function TrialDialog({ rows, onClose }: { rows: LibraryRow[]; onClose(): void }): ReactNode {
  const { model, prices } = useSettings(({ settings }) => settings?.effective) ?? {};
  const configured = model ? [model] : [];
  const { models = configured, k } = useRunChoice();
  const leftOut = rows.filter(whyNotTriable).map(({ id }) => id);
  const total = (rows.length - leftOut.length) * models.length * k;

  function start(): void {
    if (total === 0) return;
    void tryAll(rows, models, k);
    onClose();
  }

  return (
    <Dialog title={`Run trials of ${count(rows.length, 'task')}`} onClose={onClose}>
      <Form onSubmit={start}>
        <TagsInput
          label="Models"
          data-autofocus
          placeholder={models.length > 0 ? 'Add another' : "A model's name, then Enter"}
          data={[...new Set([...configured, ...Object.keys(prices ?? {})])]}
          openOnFocus={false}
          value={models}
          onChange={(chosen) => useRunChoice.setState({ models: chosen })}
        />
        {!model && (
          <Text c="dimmed">
            No model is connected yet.{' '}
            <Anchor component="button" type="button" onClick={() => showView('settings')}>
              Open Settings
            </Anchor>
          </Text>
        )}
        <NumberInput
          label="Runs of each (k)"
          min={1}
          max={1000}
          clampBehavior="strict"
          allowDecimal={false}
          allowNegative={false}
          value={k || ''}
          onChange={(typed) => useRunChoice.setState({ k: Number(typed) })}
        />
        {leftOut.length > 0 && (
          <Text c="dimmed">Left out, as broken or lacking what a trial needs: {sample(leftOut)}.</Text>
        )}
        <DialogButtons onCancel={onClose}>
          <Button type="submit" disabled={total === 0}>
            Run {count(total, 'trial')}
          </Button>
        </DialogButtons>
      </Form>
    </Dialog>
  );
}
