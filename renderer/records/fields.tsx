import { Table } from '@mantine/core';
import type { ReactNode } from 'react';
import { type Fields, isRef } from '#shared/records.ts';
import { Pane } from '../ui/pane.tsx';
import { RecordLink } from './controls.tsx';
import classes from './records.module.css';
import type { ViewerProps } from './viewing.ts';

/** Without a prefix such as "property:". */
export const labelOf = (name: string): string => name.replace(/^\w+:/, '');

const isBlank = (value: unknown): boolean =>
  value == null || value === '' || (Array.isArray(value) && value.length === 0);

export function FieldValue({ value }: { value: unknown }): ReactNode {
  if (isBlank(value)) return <span className={classes.none}>none</span>;
  if (isRef(value)) return <RecordLink id={value.$ref} />;
  if (!Array.isArray(value)) return typeof value === 'object' ? JSON.stringify(value) : String(value);
  return value.map((item, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: an item has no identity but its place.
    <span key={index}>
      {index > 0 && ', '}
      <FieldValue value={item} />
    </span>
  ));
}

export function FieldTable({ fields }: { fields: Fields }): ReactNode {
  return (
    <Table className={classes.fields} aria-label="Fields">
      <Table.Tbody>
        {Object.entries(fields)
          .filter(([, value]) => !isBlank(value))
          .map(([name, value]) => (
            <Table.Tr key={name}>
              <Table.Th scope="row">{labelOf(name)}</Table.Th>
              <Table.Td>
                <FieldValue value={value} />
              </Table.Td>
            </Table.Tr>
          ))}
      </Table.Tbody>
    </Table>
  );
}

/** Any record, plainly. */
export function FieldsViewer({ trail, actions, file }: ViewerProps): ReactNode {
  if (file) return file;
  const { path, record } = trail.at(-1) ?? trail[0];
  return (
    <Pane title={path || record.kind} note={path && record.kind} actions={actions}>
      <FieldTable fields={record.fields} />
    </Pane>
  );
}
