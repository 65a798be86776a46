import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { Cell } from '#shared/database.ts';
import type { Page } from '#shared/schema.ts';
import classes from './grid.module.css';

const ROW_HEIGHT = 25;
const SAMPLED_ROWS = 200;
const CHARACTER_WIDTH = 7.6;
const SIGNS = { added: '+', edited: '±', removed: '−' };

type Row = Page['rows'][number];

interface GridProps {
  label: string;
  columns: readonly { name: string; type?: string }[];
  rows: readonly Row[];
  /** How many rows come before these. */
  offset?: number;
  /** The number of a row to bring into sight and mark. */
  current?: number;
}

/** Rows under a heading, of which only those in sight are drawn. It fills a flex column. */
export function Grid({ label, columns, rows, offset = 0, current }: GridProps): ReactNode {
  const styles = useMemo(() => columns.map(({ name }, at) => styleOf(name, at, rows)), [columns, rows]);
  const gutter = { width: Math.max(44, 16 + CHARACTER_WIDTH * String(offset + rows.length).length) };
  const scroller = useRef<HTMLDivElement>(null);
  const inSight = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  useEffect(() => {
    const above = current === undefined ? 0 : current - offset - 3;
    scroller.current?.scrollTo({ top: above * ROW_HEIGHT });
  }, [current, offset]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys scroll it.
    <div ref={scroller} className={classes.scroller} tabIndex={0}>
      <table className={classes.table} aria-label={label} aria-rowcount={rows.length + 1}>
        <thead>
          <tr aria-rowindex={1} style={{ height: ROW_HEIGHT }}>
            <th aria-label="Row" style={gutter} />
            {columns.map(({ name, type }, at) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: two columns may have one name.
              <th key={at} style={styles[at]} title={type ? `${name}: ${type}` : name}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody style={{ height: inSight.getTotalSize() }}>
          {inSight.getVirtualItems().map(({ index, start }) => {
            const { cells, change, before } = rows[index] as Row;
            const number = offset + index + 1;
            return (
              <tr
                key={index}
                aria-rowindex={index + 2}
                aria-current={number === current || undefined}
                data-change={change}
                style={{ top: start, height: ROW_HEIGHT }}
              >
                <th scope="row" style={gutter} aria-label={change} title={change}>
                  {change ? SIGNS[change] : number}
                </th>
                {styles.map((style, at) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: a cell has no identity but its place.
                  <GridCell key={at} style={style} now={cells[at]} was={before?.[at]} />
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

interface Style {
  width: number;
  textAlign: 'start' | 'end';
}

const textOf = (cell: Cell | undefined): string => (cell === null ? 'NULL' : (cell ?? ''));

function styleOf(name: string, at: number, rows: readonly Row[]): Style {
  const sampled = rows.slice(0, SAMPLED_ROWS);
  const lengths = sampled.map(
    ({ cells, before }) => `${textOf(before?.[at])} ${textOf(cells[at])}`.length - 1,
  );
  const most = sampled.some(({ before }) => before?.[at] !== undefined) ? 480 : 320;
  const numeric = sampled.every(({ cells }) => /^[-+$€£]?[\d.,]*%?$/.test(cells[at] ?? ''));
  return {
    width: Math.min(most, 28 + CHARACTER_WIDTH * Math.max(name.length, ...lengths)),
    textAlign: numeric ? 'end' : 'start',
  };
}

function GridCell({
  style,
  now,
  was,
}: {
  style: Style;
  now: Cell | undefined;
  was: Cell | undefined;
}): ReactNode {
  if (was === undefined) {
    return (
      <td style={style} title={now ?? undefined}>
        {show(now)}
      </td>
    );
  }
  return (
    <td style={style} title={`${textOf(was)}\n→ ${textOf(now)}`} data-edited>
      <del>{show(was)}</del> <ins>{show(now)}</ins>
    </td>
  );
}

/** NULL is set apart both from empty text and from the word. */
const show = (cell: Cell | undefined): ReactNode =>
  cell === null ? <i>NULL</i> : cell?.replace(/\r?\n/g, '↵');
