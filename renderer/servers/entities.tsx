import { Group, Stack, Table, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Item } from '#shared/browse.ts';
import { count } from '#shared/format.ts';
import { type EntityType, USER } from '#shared/servers.ts';
import { api } from '../api/client.ts';
import { ifMissing } from '../api/errors.ts';
import { Link, Waiting } from '../records/controls.tsx';
import { FieldTable, FieldValue } from '../records/fields.tsx';
import { useRead, useViewing, type ViewerProps } from '../records/viewing.ts';
import { Pane } from '../ui/pane.tsx';
import type { AppTabProps } from './app-tab.ts';
import classes from './servers.module.css';

const PAGE = 25;
const COLUMNS = 4;

/** The user, and what the context tree holds directly below them. */
export function Entities({ app }: AppTabProps): ReactNode {
  const { data, error } = useRead((at) => api.browse.read({ at, path: '' }), []);
  if (!data) return <Waiting error={error} />;
  return (
    <div className={classes.page}>
      {data.kind === 'record' && <FieldTable fields={data.record.fields} />}
      <Collections path="" types={app.types.filter(({ parent }) => parent === USER)} />
    </div>
  );
}

/** An entity with its collections, or one collection. */
export function EntityViewer({
  path,
  trail,
  actions,
  types,
}: ViewerProps & { types: EntityType[] }): ReactNode {
  const { open } = useViewing();
  const { path: owner, record } = trail.at(-1) ?? trail[0];
  const isEntity = owner === path;
  const below = types.filter(
    (type) => type.parent === record.kind && (isEntity || pathOf(owner, type) === path),
  );
  const front = open && (
    <Text size="xs" flex="none">
      <Link onClick={() => open('')}>Servers</Link>
    </Text>
  );
  return (
    <Pane
      title={path}
      note={isEntity && record.kind.replaceAll('_', ' ')}
      actions={
        <>
          {front}
          {actions}
        </>
      }
    >
      {isEntity && <FieldTable fields={{ ...record.fields, ...record.meta }} />}
      <Collections path={owner} types={below} />
    </Pane>
  );
}

const pathOf = (owner: string, { collection }: EntityType): string =>
  owner ? `${owner}/${collection}` : collection;

function Collections({ path, types }: { path: string; types: EntityType[] }): ReactNode {
  return types.map((type) => <Collection key={pathOf(path, type)} path={pathOf(path, type)} type={type} />);
}

function Collection({ path, type }: { path: string; type: EntityType }): ReactNode {
  const { open } = useViewing();
  const [shown, setShown] = useState(PAGE);
  const { data, error } = useRead(
    async (at) => {
      const items: Item[] = (await api.browse.children({ at, path }).catch(ifMissing)) ?? [];
      const rows = items.slice(0, shown).map(async (item) => {
        const content = await api.browse.read({ at, path: item.path });
        return { item, fields: content.kind === 'record' ? content.record.fields : {} };
      });
      return { total: items.length, rows: await Promise.all(rows) };
    },
    [path],
    [shown],
  );
  if (!data) return <Waiting error={error} />;
  const { rows, total } = data;
  const columns = [...new Set(rows.flatMap(({ fields }) => Object.keys(fields)))]
    .filter((name) => name !== type.title)
    .slice(0, COLUMNS);
  return (
    <Stack gap={2} pt="sm" component="section" aria-label={type.collection}>
      <Group gap={6} px={8}>
        <Text fw={600}>{type.collection}</Text>
        <Text size="xs" c="dimmed">
          {total.toLocaleString('en-US')}
        </Text>
      </Group>
      {total > 0 && (
        <Table layout="fixed" className={classes.entities}>
          <Table.Thead>
            <Table.Tr>
              {[type.title, ...columns].map((name) => (
                <Table.Th key={name}>{name}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map(({ item, fields }) => (
              <Table.Tr key={item.path}>
                <Table.Td>
                  {open ? <Link onClick={() => open(item.path)}>{item.name}</Link> : item.name}
                </Table.Td>
                {columns.map((name) => (
                  <Table.Td key={name}>
                    <FieldValue value={fields[name]} />
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      {total > shown && (
        <Text size="xs" px="sm">
          <Link onClick={() => setShown(shown + 4 * PAGE)}>
            Show more of the {count(total - shown, 'other')}
          </Link>
        </Text>
      )}
    </Stack>
  );
}
