import { Button, Group, NumberInput, Text, Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { type Entries, KINDS } from './musts.ts';

const COMMON_PATTERNS = {
  Date: String.raw`\d{4}-\d\d-\d\d`,
  Time: String.raw`\d\d?:\d\d(:\d\d)?`,
  'Whole number': String.raw`\d+`,
  'One word': String.raw`\w+`,
};

const LIST_LABELS = {
  'one-of': 'Values that pass, one a line',
  'anything-but': 'Values that fail, one a line',
  'at-least': 'Items, one a line',
};

interface MustFieldsProps {
  entries: Entries;
  problem: string | undefined;
  onChange(change: Partial<Entries>): void;
}

/** What the chosen kind of rule needs to know. */
export function MustFields({ entries, problem, onChange }: MustFieldsProps): ReactNode {
  const { be } = entries;
  const field = { description: KINDS[be].hint, error: problem };
  switch (be) {
    case 'number':
      return (
        <NumberInput
          {...field}
          label="Tolerance, either way"
          placeholder="0.5"
          allowNegative={false}
          allowedDecimalSeparators={['.', ',']}
          hideControls
          value={entries.tolerance}
          onChange={(tolerance) => onChange({ tolerance })}
        />
      );
    case 'pattern':
      return (
        <>
          <TextInput
            {...field}
            label="Pattern"
            spellCheck={false}
            styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
            value={entries.pattern}
            onChange={(event) => onChange({ pattern: event.currentTarget.value })}
          />
          <Group gap={4} mt="xs" role="group" aria-label="Common patterns">
            {Object.entries(COMMON_PATTERNS).map(([name, pattern]) => (
              <Button key={name} size="compact-xs" variant="default" onClick={() => onChange({ pattern })}>
                {name}
              </Button>
            ))}
          </Group>
        </>
      );
    case 'one-of':
    case 'anything-but':
    case 'at-least':
      return (
        <Textarea
          {...field}
          label={LIST_LABELS[be]}
          rows={6}
          spellCheck={false}
          value={entries[be]}
          onChange={(event) => onChange({ [be]: event.currentTarget.value })}
        />
      );
    default:
      return <Text c="dimmed">{field.description}</Text>;
  }
}
