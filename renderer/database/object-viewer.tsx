import { SegmentedControl } from '@mantine/core';
import { IconDatabaseOff } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useStore } from 'zustand';
import { type Relation, titleOf } from '#shared/schema.ts';
import { api } from '../api/client.ts';
import { useQuery } from '../api/query.ts';
import type { Opened, Tree } from '../tree/store.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Pane } from '../ui/pane.tsx';
import { TextViewer } from '../viewers/text-viewer.tsx';
import { ColumnList } from './column-list.tsx';
import { PagedGrid } from './paged-grid.tsx';
import { useSchema } from './schema.ts';

const VIEWS = ['Rows', 'Columns', 'Definition'] as const;
type View = (typeof VIEWS)[number];

interface ObjectViewerProps {
  tree: Tree;
  opened: Opened;
  actions?: ReactNode;
}

/** One object of a database: a table's rows, columns and definition, and anything else as SQL. */
export function ObjectViewer({ tree, opened, actions }: ObjectViewerProps): ReactNode {
  const { path, line, row } = opened;
  const { data: schema, error } = useSchema(tree);
  const [choice, setChoice] = useState<{ opened: Opened; view: View }>();
  const relation = schema?.relations.find((each) => each.path === path);
  const table = relation?.rows === undefined ? undefined : relation;
  // The view stays from one table to the next, unless a search hit says where to look.
  const hit = choice?.opened === opened ? undefined : row ? 'Rows' : line && 'Definition';
  const view = table ? hit || (choice?.view ?? 'Rows') : 'Definition';
  return (
    <Pane
      title={relation ? titleOf(relation) : path}
      note={relation?.kind}
      actions={
        <>
          {table && (
            <SegmentedControl<View>
              aria-label="Show"
              p={2}
              data={[...VIEWS]}
              value={view}
              onChange={(view) => setChoice({ opened, view })}
            />
          )}
          {actions}
        </>
      }
    >
      <ErrorAlert error={error} m="xs" />
      {table && view === 'Rows' && <Rows key={`${path} ${row}`} tree={tree} table={table} row={row} />}
      {schema && table && view === 'Columns' && <ColumnList tree={tree} schema={schema} relation={table} />}
      {schema && view === 'Definition' && <Definition tree={tree} opened={opened} />}
    </Pane>
  );
}

function Rows({ tree, table, row }: { tree: Tree; table: Relation; row: number | undefined }): ReactNode {
  const { at, revision } = useStore(tree);
  const { path, key, columns, rows = 0 } = table;
  const generated = columns.filter((column) => column.generated).map(({ name }) => name);
  const notes = [
    key.length > 0 ? `key: ${key.join(', ')}` : 'no primary key',
    generated.length > 0 && `generated, so not stored: ${generated.join(', ')}`,
  ];
  return (
    <PagedGrid
      label={`Rows of ${titleOf(table)}`}
      total={rows}
      row={row}
      note={notes.filter(Boolean).join(' · ')}
      read={(span, signal) => api.browse.rows({ at, path, ...span }, { signal })}
      inputs={[at, revision]}
    />
  );
}

function Definition({ tree, opened }: { tree: Tree; opened: Opened }): ReactNode {
  const { at, revision } = useStore(tree);
  const { path } = opened;
  const { data, error } = useQuery(
    async (signal) => ({ path, sql: await api.browse.definition({ at, path }, { signal }) }),
    [at, path, revision],
  );
  if (error) {
    return (
      <EmptyState icon={IconDatabaseOff} title="This cannot be shown">
        {error.message}
      </EmptyState>
    );
  }
  return (
    data?.path === path && (
      <TextViewer at={at} opened={opened} text={data.sql} language="pgsql" onChange={undefined} />
    )
  );
}
