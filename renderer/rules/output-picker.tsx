import { Select, Text } from '@mantine/core';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { ANSWER } from '#shared/example.ts';
import { count } from '#shared/format.ts';
import type { Output } from '#shared/rule.ts';
import { IconButton } from '../ui/icon-button.tsx';

export const nameOf = ({ place }: Output): string => (place === ANSWER ? 'Final answer' : place);

interface OutputPickerProps {
  outputs: Output[];
  shown: Output;
  onShow(place: string): void;
}

export function OutputPicker({ outputs, shown, onShow }: OutputPickerProps): ReactNode {
  const index = outputs.indexOf(shown);
  const step = (by: number): void => onShow((outputs.at((index + by) % outputs.length) ?? shown).place);
  const noteOn = (place: string): string => {
    const { advice, rules = [] } = outputs.find((output) => output.place === place) ?? {};
    if (advice) return 'needs a format';
    return rules.length > 0 ? count(rules.length, 'rule') : '';
  };
  return (
    <>
      <Select
        aria-label="Output"
        size="xs"
        flex="0 1 320px"
        searchable
        selectFirstOptionOnChange
        nothingFoundMessage="No output has that name."
        data={outputs.map((output) => ({ value: output.place, label: nameOf(output) }))}
        value={shown.place}
        onChange={(place) => place && onShow(place)}
        onFocus={(event) => event.currentTarget.select()}
        renderOption={({ option, checked }) => (
          <>
            <Text size="xs" flex={1} truncate="start" ta="left" fw={checked ? 600 : undefined}>
              <bdi>{option.label}</bdi>
            </Text>
            <Text size="xs" c="dimmed" flex="none">
              {noteOn(option.value)}
            </Text>
          </>
        )}
      />
      {outputs.length > 1 && (
        <>
          <IconButton icon={IconChevronLeft} label="Previous output" onClick={() => step(-1)} />
          <Text size="xs" c="dimmed" flex="none">
            {index + 1} of {outputs.length}
          </Text>
          <IconButton icon={IconChevronRight} label="Next output" onClick={() => step(1)} />
        </>
      )}
    </>
  );
}
