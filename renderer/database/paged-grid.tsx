import { NumberInput } from '@mantine/core';
import {
  IconChevronLeft,
  IconChevronLeftPipe,
  IconChevronRight,
  IconChevronRightPipe,
} from '@tabler/icons-react';
import { type DependencyList, type ReactNode, useState } from 'react';
import { count } from '#shared/format.ts';
import type { Page } from '#shared/schema.ts';
import { useQuery } from '../api/query.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Grid } from '../ui/grid.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Loading } from '../ui/loading.tsx';
import classes from './database.module.css';

const PAGE = 500;

interface PagedGridProps {
  label: string;
  total: number;
  /** The number of the row to start at. */
  row?: number;
  read(span: { offset: number; limit: number }, signal: AbortSignal): Promise<Page>;
  /** The page is read again when these change. */
  inputs: DependencyList;
  /** Follows the count of rows. */
  note?: string;
}

/** Any number of rows, a page at a time. */
export function PagedGrid({ label, total, row, read, inputs, note }: PagedGridProps): ReactNode {
  const [wanted, setWanted] = useState({ row: row ?? 1, marked: row !== undefined });
  const offset = Math.floor(Math.max(0, Math.min(wanted.row, total) - 1) / PAGE) * PAGE;
  const { data, error } = useQuery(
    async (signal) => ({ offset, ...(await read({ offset, limit: PAGE }, signal)) }),
    [offset, ...inputs],
  );
  const end = Math.min(total, offset + PAGE);
  const turns = [
    { icon: IconChevronLeftPipe, label: 'First page', to: 1, disabled: offset === 0 },
    { icon: IconChevronLeft, label: 'Previous page', to: offset, disabled: offset === 0 },
    { icon: IconChevronRight, label: 'Next page', to: end + 1, disabled: end === total },
    { icon: IconChevronRightPipe, label: 'Last page', to: total, disabled: end === total },
  ];
  const span =
    total > PAGE ? `${(offset + 1).toLocaleString('en-US')}–${end.toLocaleString('en-US')} of ` : '';
  return (
    <>
      <ErrorAlert error={error} m="xs" />
      {data && <Grid label={label} {...data} current={wanted.marked ? wanted.row : undefined} />}
      {!data && !error && <Loading />}
      <footer className={classes.footer}>
        <span role="status">{[span + count(total, 'row'), note].filter(Boolean).join(' · ')}</span>
        {total > PAGE && (
          <>
            <NumberInput
              aria-label="Go to row"
              placeholder="Go to row"
              classNames={{ input: classes.goTo }}
              size="xs"
              hideControls
              allowDecimal={false}
              allowNegative={false}
              onKeyDown={({ key, currentTarget: { value } }) =>
                key === 'Enter' && value && setWanted({ row: Math.min(Number(value), total), marked: true })
              }
            />
            {turns.map(({ to, ...turn }) => (
              <IconButton
                key={turn.label}
                {...turn}
                size={22}
                bg="none"
                onClick={() => setWanted({ row: to, marked: false })}
              />
            ))}
          </>
        )}
      </footer>
    </>
  );
}
