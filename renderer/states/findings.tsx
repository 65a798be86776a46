import { Checkbox, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { count } from '#shared/format.ts';
import { type Found, SENSITIVE_LABELS } from '#shared/scrub.ts';
import type { Choice } from '../ui/choice.ts';
import { VirtualList } from '../ui/virtual-list.tsx';

interface FindingsProps {
  found: Found[];
  /** The kinds, and the ids of the values, that stay as they are. */
  kept: string[];
  onChange(kept: string[]): void;
}

/** The kinds that a scan found, and the values of one of them. */
export function Findings({ found, kept, onChange }: FindingsProps): ReactNode {
  const [kind, setKind] = useState<string>();
  const [id, setId] = useState<string>();
  const group = found.find((each) => each.kind === kind) ?? found[0];
  if (!group) return null;
  const selected = group.values.find((value) => value.id === id) ?? group.values[0];
  const unlisted = group.distinct - group.values.length;
  const spared = kept.includes(group.kind);
  const choiceAmong = (keys: string[]): Choice => ({
    chosen: new Set(keys.filter((key) => !kept.includes(key))),
    onChange: (chosen) =>
      onChange([...kept.filter((key) => !keys.includes(key)), ...keys.filter((key) => !chosen.has(key))]),
    keepsOnEscape: true,
  });
  return (
    <Group gap={0} flex={1} mih={0} align="stretch" wrap="nowrap">
      <Stack gap={0} w={250} flex="none" style={{ borderRight: '1px solid var(--tw-border)' }}>
        <VirtualList
          label="Kinds to replace"
          choice={choiceAmong(found.map((each) => each.kind))}
          items={found}
          keyOf={(each) => each.kind}
          rowHeight={32}
          selected={group.kind}
          onSelect={(each) => setKind(each.kind)}
        >
          {(each) => (
            <>
              <Tick checked={!kept.includes(each.kind)} />
              <Text flex={1}>{SENSITIVE_LABELS[each.kind]}</Text>
              <Text size="xs" c="dimmed" title={`In ${count(each.count, 'place')}`}>
                {count(each.distinct, 'value')}
              </Text>
            </>
          )}
        </VirtualList>
      </Stack>
      <Stack gap={0} flex={1} miw={0}>
        <VirtualList
          key={group.kind}
          label="Values to replace"
          choice={spared ? undefined : choiceAmong(group.values.map((value) => value.id))}
          items={group.values}
          keyOf={(value) => value.id}
          rowHeight={28}
          selected={selected?.id}
          onSelect={(value) => setId(value.id)}
        >
          {(value) => (
            <>
              <Tick checked={!spared && !kept.includes(value.id)} disabled={spared} />
              <Text truncate flex={1} title={value.shown}>
                {value.shown}
              </Text>
              <Text size="xs" c="dimmed" flex="none">
                {count(value.count, 'place')}
              </Text>
            </>
          )}
        </VirtualList>
        <Text
          size="xs"
          c="dimmed"
          p="xs"
          flex="none"
          style={{ borderTop: '1px solid var(--tw-border)', overflowWrap: 'anywhere' }}
        >
          {selected && `${selected.shown} is in: ${selected.places.join('; ')}`}
          {selected && selected.count > selected.places.length ? '; …' : '.'}
          {unlisted > 0 && ` ${count(unlisted, 'rarer value')} not listed go with their kind.`}
        </Text>
      </Stack>
    </Group>
  );
}

function Tick(props: { checked: boolean; disabled?: boolean }): ReactNode {
  return <Checkbox.Indicator data-tick size="xs" radius="sm" {...props} />;
}
