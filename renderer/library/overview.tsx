import { Box, Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { count, sample } from '#shared/format.ts';
import { describePartial } from '#shared/grading.ts';
import {
  FACETS,
  type Facet,
  type LibraryRow,
  labelOf,
  OVERVIEW_FACETS,
  scoreOfLibrary,
  tally,
} from '#shared/library.ts';
import { api } from '../api/client.ts';
import { useJobQuery } from '../api/job-query.ts';
import { DriftPanel } from '../move/drift-panel.tsx';
import { narrowTo } from '../tasks/list-store.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobBar } from '../ui/job.tsx';
import { Card, Count } from './card.tsx';
import classes from './overview.module.css';

const GROUPS_SHOWN = 8;

/** The balance of the library, and what needs looking after. Each count leads to its tasks. */
export function Overview({ rows }: { rows: LibraryRow[] }): ReactNode {
  const score = scoreOfLibrary(rows);
  return (
    <div className={classes.overview}>
      {OVERVIEW_FACETS.map((facet) => (
        <Balance key={facet} facet={facet} rows={rows} />
      ))}
      {score && (
        <Card title="Partial scores in trials">
          <Text px="xs">They have a {describePartial(score)}.</Text>
        </Card>
      )}
      <Card title="Servers">
        <Box px="xs">
          <DriftPanel />
        </Box>
      </Card>
      <Duplicates total={rows.length} />
    </div>
  );
}

function Balance({ facet, rows }: { facet: Facet; rows: LibraryRow[] }): ReactNode {
  return (
    <Card title={FACETS[facet].label}>
      {tally(rows, facet).map(({ value, tasks }) => (
        <Count
          key={value}
          label={labelOf(facet, value)}
          tasks={tasks}
          total={rows.length}
          onClick={() => narrowTo({ filter: { [facet]: [value] } })}
        />
      ))}
    </Card>
  );
}

function Duplicates({ total }: { total: number }): ReactNode {
  const search = useJobQuery((signal) => api.library.duplicates(undefined, { signal }), [total]);
  const { data, error, running, reload } = search;
  const groups = data?.groups ?? [];
  const show = (ids: string[]) => () => narrowTo({ only: { label: 'Near-duplicates', ids } });
  return (
    <Card title="Near-duplicate instructions" wide>
      <JobBar job={search} waiting="Comparing instructions…" px="xs" />
      {error?.code !== 'cancelled' && <ErrorAlert error={error} />}
      {error && !running && (
        <Button variant="subtle" size="compact-xs" onClick={reload}>
          Compare the instructions
        </Button>
      )}
      {data && !running && groups.length === 0 && (
        <Text c="dimmed" px="xs">
          No two instructions share most of their words.
        </Text>
      )}
      {groups.slice(0, GROUPS_SHOWN).map((ids) => (
        <Count key={ids[0]} label={sample(ids)} tasks={ids.length} onClick={show(ids)} />
      ))}
      {groups.length > 1 && (
        <Button variant="subtle" size="compact-xs" onClick={show(groups.flat())}>
          List all {count(groups.length, 'group')}
        </Button>
      )}
    </Card>
  );
}
