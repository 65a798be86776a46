import { Button, Group, Stack, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { count } from '#shared/format.ts';
import { describePin, type Upgrade } from '#shared/upgrade.ts';
import classes from './move.module.css';

export function UpgradeDetail({ upgrade, onOpen }: { upgrade: Upgrade; onOpen(): void }): ReactNode {
  const { id, from, breaks, notes, movedCount, staleInputs } = upgrade;
  return (
    <Stack
      component="section"
      aria-label="What the move does"
      tabIndex={0}
      gap="sm"
      className={classes.detail}
    >
      <Group justify="space-between" wrap="nowrap">
        <Text fw={600}>
          {id}{' '}
          <Text span c="dimmed">
            from {describePin(from)}
          </Text>
        </Text>
        <Button variant="default" size="compact-xs" flex="none" onClick={onOpen}>
          Open the task
        </Button>
      </Group>
      {breaks.map(({ message, evidence }) => (
        <div key={message}>
          <Text c="var(--mantine-color-red-text)">{message}</Text>
          <Lines lines={evidence} />
        </div>
      ))}
      {movedCount > 0 && <MovedValues upgrade={upgrade} />}
      {staleInputs.length > 0 && (
        <div>
          <Text fw={600}>Its answer may depend on these changes</Text>
          <Lines lines={staleInputs} />
        </div>
      )}
      <Text c="dimmed" style={{ whiteSpace: 'pre-line' }}>
        {notes.join('\n')}
      </Text>
    </Stack>
  );
}

const Lines = ({ lines }: { lines: string[] }): ReactNode =>
  lines.length > 0 && <div className={classes.lines}>{lines.join('\n')}</div>;

function MovedValues({ upgrade: { from, to, movedValues, movedCount } }: { upgrade: Upgrade }): ReactNode {
  const cell = (text: string | null): ReactNode => (
    <Table.Td className={classes.lines} c={text === null ? 'dimmed' : undefined}>
      {text ?? '(nothing)'}
    </Table.Td>
  );
  return (
    <div>
      <Text fw={600}>{count(movedCount, 'expected value')} moved</Text>
      <Table layout="fixed" verticalSpacing={3} horizontalSpacing={6} fz="xs">
        <Table.Thead>
          <Table.Tr>
            <Table.Th w="24%">Where</Table.Th>
            <Table.Th>{describePin(from)}</Table.Th>
            <Table.Th>{describePin(to)}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {movedValues.map(({ place, before, after }, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: rows may repeat, and never change places.
            <Table.Tr key={at}>
              <Table.Td>{place !== movedValues[at - 1]?.place && place}</Table.Td>
              {cell(before)}
              {cell(after)}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {movedCount > movedValues.length && (
        <Text size="xs" c="dimmed">
          and {movedCount - movedValues.length} more
        </Text>
      )}
    </div>
  );
}
