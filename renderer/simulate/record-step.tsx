import { Alert, Button, Checkbox, Code, Group, NumberInput, Select, Stack, Text } from '@mantine/core';
import { IconRoute } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { describeConfig } from '#shared/consent.ts';
import {
  describeTraversal,
  describeTraversed,
  type Traversal,
  type TraversalPlan,
  type Traversed,
} from '#shared/simulating.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { CallList } from './call-list.tsx';
import { CallSource, callsOf, type Source } from './call-source.tsx';
import classes from './simulate.module.css';
import type { StepProps } from './store.ts';

const NUMBERS = [
  ['corruptions', 'Corruptions of each', 4],
  ['percent', 'Held out, in %', 90],
  ['seed', 'Seed', 1e9],
  ['opening', 'Opening calls', 1e6],
] as const;

/** Shows what would be sent, and sends it when the expert says so. */
export function RecordStep({ bench, onSaved }: StepProps): ReactNode {
  const { state, servers, recordings } = bench;
  const [form, setForm] = useState({
    source: { kind: 'file', which: '' } as Source,
    server: servers[0]?.name ?? '',
    corruptions: 1,
    percent: 30,
    seed: 1,
    opening: 0,
    replace: false,
  });
  const [planned, setPlanned] = useState<{ traversal: Traversal; plan: TraversalPlan }>();
  const [traversed, setTraversed] = useState<Traversed>();
  const job = useJob({ transient: true });

  function change(part: Partial<typeof form>): void {
    setForm((before) => ({ ...before, ...part }));
    setPlanned(undefined);
  }
  const plan = (): Promise<void> =>
    job.run(async () => {
      const { source, percent, ...rest } = form;
      const traversal = {
        ...rest,
        state,
        holdOut: percent / 100,
        calls: await callsOf(source, bench, form.server),
      };
      setPlanned({ traversal, plan: await api.simulation.plan(traversal) });
      setTraversed(undefined);
    });
  async function send({ traversal, plan }: NonNullable<typeof planned>): Promise<void> {
    const asked = { ...traversal, state, consent: plan.digest };
    const done = await job.run(({ follow, signal }) => follow(api.simulation.traverse(asked, { signal })));
    if (!done) return;
    setPlanned(undefined);
    setTraversed(done);
    onSaved(done.state);
  }
  const forget = (): Promise<void> =>
    job.run(async () => {
      onSaved(await api.simulation.forget({ state }));
      setTraversed(undefined);
    });

  return (
    <div className={classes.columns}>
      <Stack gap="sm" p="sm" className={classes.side} w={320}>
        {servers.length > 1 && (
          <Select
            label="Server"
            data={servers.map(({ name }) => name)}
            value={form.server}
            onChange={(server) => server && change({ server })}
          />
        )}
        <CallSource bench={bench} source={form.source} onChange={(source) => change({ source })} />
        <div className={classes.pairs}>
          {NUMBERS.map(([key, label, max]) => (
            <NumberInput
              key={key}
              label={label}
              min={0}
              max={max}
              allowDecimal={false}
              value={form[key]}
              onChange={(value) => change({ [key]: Number(value) })}
            />
          ))}
        </div>
        <Text size="xs" c="dimmed">
          The opening reads what the server holds already. Read-only tools that need no arguments are called
          anyway.
        </Text>
        <Checkbox
          label="Drop earlier recordings"
          checked={form.replace}
          onChange={(event) => change({ replace: event.currentTarget.checked })}
        />
        <Button
          flex="none"
          variant={planned ? 'default' : 'filled'}
          disabled={!form.source.which || job.running}
          onClick={plan}
        >
          Show what would be sent
        </Button>
        <ErrorAlert error={job.error} />
        {recordings.length > 0 && (
          <Button variant="subtle" mt="auto" flex="none" disabled={job.running} onClick={forget}>
            Make a version with no recordings
          </Button>
        )}
      </Stack>
      <div className={classes.main}>
        {traversed && (
          <Alert color={traversed.stopped ? 'yellow' : 'green'} radius={0} flex="none">
            {describeTraversed(traversed)} {traversed.stopped && `It ended early. ${traversed.stopped}`}
          </Alert>
        )}
        {planned ? (
          <>
            <CallList key={planned.plan.digest} label="Calls to send" calls={planned.plan.calls} />
            <Alert color="yellow" radius={0} flex="none">
              <Stack gap={6}>
                {describeTraversal(planned.plan)}
                {planned.plan.untouched.length > 0 && ` No call uses ${planned.plan.untouched.join(', ')}.`}
                <Code block mah={72} className={classes.verbatim}>
                  {describeConfig(planned.plan.config).join('\n')}
                </Code>
                <Group justify="flex-end" wrap="nowrap">
                  <JobProgress job={job} />
                  <JobButton job={job} color="red" onStart={() => send(planned)}>
                    Send to the real server
                  </JobButton>
                </Group>
              </Stack>
            </Alert>
          </>
        ) : recordings.length > 0 ? (
          <CallList key={state.digest} label="Recordings that are shown" calls={recordings} />
        ) : (
          <EmptyState icon={IconRoute} title="Nothing is recorded yet">
            Choose valid calls. Each is followed by corrupted ones, to record the server's errors. You see
            them all before any is sent.
          </EmptyState>
        )}
      </div>
    </div>
  );
}
