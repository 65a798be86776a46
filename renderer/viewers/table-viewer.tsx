import Papa from 'papaparse';
import { type ReactNode, useMemo } from 'react';
import { count } from '#shared/format.ts';
import { Grid } from '../ui/grid.tsx';
import classes from './viewers.module.css';

const MOST_COLUMNS = 200;
const DELIMITERS: Record<string, string> = { ',': 'commas', ';': 'semicolons', '\t': 'tabs', '|': 'bars' };

function readTable(text: string) {
  const { data, errors, meta } = Papa.parse<string[]>(text, {
    skipEmptyLines: true,
    delimitersToGuess: Object.keys(DELIMITERS),
  });
  const width = data.reduce((widest, row) => Math.max(widest, row.length), 0);
  const [heading = [], ...body] = data;
  const columns = Array.from({ length: Math.min(width, MOST_COLUMNS) }, (_, at) => ({
    name: heading[at] ?? '',
  }));
  const facts = [
    count(body.length, 'row'),
    count(width, 'column') + (width > MOST_COLUMNS ? `, of which ${MOST_COLUMNS} are shown` : ''),
    width > 1 && `separated by ${DELIMITERS[meta.delimiter]}`,
    errors.some(({ type }) => type === 'Quotes') && 'a quote is out of place, so cells may run together',
  ];
  return { rows: body.map((cells) => ({ cells })), columns, facts: facts.filter(Boolean).join(' · ') };
}

/** Delimited text. The first row is taken for the heading. */
export function TableViewer({ text, path }: { text: string; path: string }): ReactNode {
  const { rows, columns, facts } = useMemo(() => readTable(text), [text]);
  return (
    <>
      <Grid label={path} columns={columns} rows={rows} />
      <footer className={classes.facts}>{facts}</footer>
    </>
  );
}
