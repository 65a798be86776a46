import { Badge, Group, Text } from '@mantine/core';
import { IconPlayerPlay } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { count } from '#shared/format.ts';
import { shortcutOf } from '../app/commands.ts';
import { Ratings } from '../grading/ratings.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { LABELS, WANTED } from './findings.ts';
import { type Results, type Run, STATES, type StateName } from './store.ts';
import classes from './verify.module.css';

/** All that the verifier printed, on the two states side by side. */
export function OutputPanel({ results, stale }: { results: Results | undefined; stale: boolean }): ReactNode {
  if (!results) {
    return (
      <EmptyState icon={IconPlayerPlay} title="No output yet">
        Run ({shortcutOf('run')}) to see what the verifier prints on the untouched and the solved state.
      </EmptyState>
    );
  }
  return (
    <div className={classes.outputs} data-stale={stale || undefined}>
      {STATES.map((state) => {
        const run = results[state];
        return run && <Output key={state} state={state} run={run} stale={stale} />;
      })}
    </div>
  );
}

function Output({ state, run, stale }: { state: StateName; run: Run; stale: boolean }): ReactNode {
  const { verdict, error, failedCalls, stdout, stderr, judged, durationMs } = run;
  const [failed] = failedCalls;
  return (
    <section className={classes.output} aria-label={`Output on the ${state} state`}>
      <Group gap="xs">
        <Text fw={600} size="xs">
          {LABELS[state]}
        </Text>
        <Badge color={stale ? 'gray' : verdict === WANTED[state] ? 'green' : 'red'}>{verdict}</Badge>
        <Text c="dimmed" size="xs" ml="auto">
          {Math.round(durationMs).toLocaleString('en-US')} ms
        </Text>
      </Group>
      {error && <p data-tone="bad">{error.line ? `Line ${error.line}: ${error.message}` : error.message}</p>}
      {failed && (
        <p data-tone="bad">
          {count(failedCalls.length, 'call')} of the solution failed, starting with {failed.tool}:{' '}
          {failed.result.text}
        </p>
      )}
      {stdout && <pre>{stdout}</pre>}
      {stderr && <pre className={classes.stderr}>{stderr}</pre>}
      {judged && <Ratings judged={judged} />}
      {!judged && !stdout && !stderr && <p className={classes.stderr}>It printed nothing.</p>}
    </section>
  );
}
