import { Anchor, Table, Text } from '@mantine/core';
import { IconKey } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { type ForeignKey, type Relation, type Schema, titleOf, withoutPartitions } from '#shared/schema.ts';
import { choose, type Tree } from '../tree/store.ts';
import classes from './database.module.css';

interface ColumnListProps {
  tree: Tree;
  schema: Schema;
  relation: Relation;
}

/** A table's columns and keys, with links to the tables on the other side. */
export function ColumnList({ tree, schema, relation }: ColumnListProps): ReactNode {
  const { path, columns, key, parent } = relation;
  const { foreignKeys } = parent ? schema : withoutPartitions(schema);
  const link = (to: string, names: string[] = []): ReactNode => {
    const other = schema.relations.find((each) => each.path === to);
    const text = `${other ? titleOf(other) : to}${names.length > 0 ? ` (${names.join(', ')})` : ''}`;
    return (
      <Anchor
        key={text}
        component="button"
        size="xs"
        mr="xs"
        onClick={() => choose(tree, { path: to, kind: 'file' })}
      >
        {text}
      </Anchor>
    );
  };
  const keysOn = (column: string): ForeignKey[] =>
    foreignKeys.filter(({ from, columns }) => from === path && columns.includes(column));
  const others = {
    'Referred to by': foreignKeys
      .filter(({ to }) => to === path)
      .map(({ from, columns }) => link(from, columns)),
    Partitions: schema.relations.filter((each) => each.parent === path).map((each) => link(each.path)),
    'A partition of': parent ? [link(parent)] : [],
  };
  return (
    <div className={classes.columns}>
      <Table aria-label="Columns" fz="xs" verticalSpacing={3} horizontalSpacing="sm" stickyHeader>
        <Table.Thead>
          <Table.Tr>
            {['Column', 'Type', 'Refers to', 'Default'].map((heading) => (
              <Table.Th key={heading}>{heading}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {columns.map(({ name, type, required, fallback }) => (
            <Table.Tr key={name}>
              <Table.Td>
                {name} {key.includes(name) && <IconKey size={12} role="img" title="Primary key" />}
              </Table.Td>
              <Table.Td>
                {type} {required && <i>not null</i>}
              </Table.Td>
              <Table.Td>{keysOn(name).map(({ to, references }) => link(to, references))}</Table.Td>
              <Table.Td c="dimmed">{fallback}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {Object.entries(others).map(
        ([heading, links]) =>
          links.length > 0 && (
            <Text key={heading} size="xs" px="sm" py={6}>
              {heading}: {links}
            </Text>
          ),
      )}
    </div>
  );
}
