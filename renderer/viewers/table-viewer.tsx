import { useVirtualizer } from '@tanstack/react-virtual';
import Papa from 'papaparse';
import { type ReactNode, useMemo, useRef } from 'react';
import { count } from '#shared/format.ts';
import classes from './viewers.module.css';

const ROW_HEIGHT = 25;
const MOST_COLUMNS = 200;
const SAMPLED_ROWS = 200;
const DELIMITERS: Record<string, string> = { ',': 'commas', ';': 'semicolons', '\t': 'tabs', '|': 'bars' };

function readTable(text: string) {
  const { data, errors, meta } = Papa.parse<string[]>(text, {
    skipEmptyLines: true,
    delimitersToGuess: Object.keys(DELIMITERS),
  });
  const width = data.reduce((widest, row) => Math.max(widest, row.length), 0);
  const sampled = data.slice(0, SAMPLED_ROWS);
  const columns = Array.from({ length: Math.min(width, MOST_COLUMNS) }, (_, index) => {
    const cells = sampled.map((row) => row[index] ?? '');
    return {
      index,
      width: Math.min(320, 28 + 7.6 * Math.max(...cells.map((cell) => cell.length))),
      numeric: cells.slice(1).every((cell) => /^[-+$€£]?[\d.,]*%?$/.test(cell)),
    };
  });
  const facts = [
    count(Math.max(0, data.length - 1), 'row'),
    count(width, 'column') + (width > MOST_COLUMNS ? `, of which ${MOST_COLUMNS} are shown` : ''),
    width > 1 && `separated by ${DELIMITERS[meta.delimiter]}`,
    errors.some(({ type }) => type === 'Quotes') && 'a quote is out of place, so cells may run together',
  ];
  return { rows: data, columns, facts: facts.filter(Boolean).join(' · ') };
}

/** Delimited text. The first row is taken for the heading. */
export function TableViewer({ text, path }: { text: string; path: string }): ReactNode {
  const { rows, columns, facts } = useMemo(() => readTable(text), [text]);
  const scroller = useRef<HTMLDivElement>(null);
  const inSight = useVirtualizer({
    count: Math.max(0, rows.length - 1),
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });

  const cells = (Cell: 'th' | 'td', row: string[] = []): ReactNode =>
    columns.map(({ index, width, numeric }) => (
      <Cell key={index} style={{ width, textAlign: numeric ? 'end' : 'start' }} title={row[index]}>
        {row[index]}
      </Cell>
    ));

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys scroll it. */}
      <div ref={scroller} className={classes.scroller} tabIndex={0}>
        <table className={classes.table} aria-label={path} aria-rowcount={rows.length}>
          <thead>
            <tr aria-rowindex={1} style={{ height: ROW_HEIGHT }}>
              <th aria-label="Row" />
              {cells('th', rows[0])}
            </tr>
          </thead>
          <tbody style={{ height: inSight.getTotalSize() }}>
            {inSight.getVirtualItems().map(({ index, start }) => (
              <tr key={index} aria-rowindex={index + 2} style={{ top: start, height: ROW_HEIGHT }}>
                <th scope="row">{index + 1}</th>
                {cells('td', rows[index + 1])}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <footer className={classes.facts}>{facts}</footer>
    </>
  );
}
