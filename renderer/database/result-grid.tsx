import { type ReactNode, useMemo } from 'react';
import type { ResultTable } from '#shared/calls.ts';
import { count } from '#shared/format.ts';
import { Grid } from '../ui/grid.tsx';
import classes from './database.module.css';

/** What a query returned. It fills a flex column. */
export function ResultGrid({ table, note }: { table: ResultTable; note?: string }): ReactNode {
  const columns = useMemo(() => table.columns.map((name) => ({ name })), [table]);
  const rows = useMemo(() => table.rows.map((cells) => ({ cells })), [table]);
  const shown = `${rows.length < table.total ? `The first ${rows.length} of ` : ''}${count(table.total, 'row')}`;
  return (
    <>
      <Grid label="Result" columns={columns} rows={rows} />
      <footer className={classes.footer}>
        <span role="status">{[shown, note].filter(Boolean).join(' · ')}</span>
      </footer>
    </>
  );
}
