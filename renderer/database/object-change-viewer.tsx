import { SegmentedControl } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { describeObject, type ObjectChange, objectOf } from '#shared/database.ts';
import { api } from '../api/client.ts';
import type { ChangeViewerProps } from '../diff/change-viewer.tsx';
import { MARKS, markOf } from '../diff/marks.tsx';
import { DiffEditor, DiffOptions } from '../editor/diff-editor.tsx';
import { Pane } from '../ui/pane.tsx';
import { PagedGrid } from './paged-grid.tsx';

/** A table's changed rows, and any object's definition as a text diff. */
export function ObjectChangeViewer({
  change,
  before,
  after,
  actions,
}: ChangeViewerProps<ObjectChange>): ReactNode {
  const { path } = change;
  const was = 'before' in change ? `${change.before.sql}\n` : '';
  const now = 'after' in change ? `${change.after.sql}\n` : '';
  const counts = Object.entries(change.rows ?? {}).filter(([, amount]) => amount > 0);
  const total = counts.reduce((sum, [, amount]) => sum + amount, 0);
  const [chosen, setChosen] = useState('Rows');
  const both = total > 0 && was !== now;
  const showsRows = both ? chosen === 'Rows' : total > 0;
  return (
    <Pane
      title={describeObject(objectOf(change))}
      note={MARKS[markOf(change)].label}
      actions={
        <>
          {!showsRows && <DiffOptions />}
          {both && (
            <SegmentedControl
              aria-label="Show"
              p={2}
              data={['Rows', 'Definition']}
              value={chosen}
              onChange={setChosen}
            />
          )}
          {actions}
        </>
      }
    >
      {showsRows ? (
        <PagedGrid
          label="Changed rows"
          total={total}
          note={counts.map(([what, amount]) => `${amount.toLocaleString('en-US')} ${what}`).join(', ')}
          read={(span, signal) => api.browse.rowChanges({ before, at: after, path, ...span }, { signal })}
          inputs={[change]}
        />
      ) : (
        <DiffEditor name={`${path}.sql`} original={was} modified={now} />
      )}
    </Pane>
  );
}
