import { Badge, Code, Group, Select, Stack, Table, Text } from '@mantine/core';
import { IconScale } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { count } from '#shared/format.ts';
import {
  AGREEMENT_COLUMNS,
  type Agreement,
  agreementCells,
  type Fidelity,
  type Mismatch,
  summariseFidelity,
  type Workbench,
} from '#shared/simulating.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import classes from './simulate.module.css';
import { changeOf, textsOf, useEdits } from './store.ts';

const RECORDINGS = [
  { value: 'fidelity', label: 'the held-out recordings' },
  { value: 'rehearse', label: 'the recordings that are shown' },
] as const;

/** How the handlers compare with the real server, for each tool. */
export function FidelityStep({ bench }: { bench: Workbench }): ReactNode {
  const { state, proposals } = bench;
  const edits = useEdits(bench);
  const [whose, setWhose] = useState('');
  const [against, setAgainst] = useState<'fidelity' | 'rehearse'>('fidelity');
  const [measured, setMeasured] = useState<{ of: string; fidelity: Fidelity }>();
  const job = useJob({ transient: true });
  const proposal = proposals.find(({ by }) => by === whose);
  const texts = proposal ? textsOf(proposal) : edits;
  // Figures of anything else are not shown.
  const of = JSON.stringify([state.digest, texts, against]);
  const fidelity = measured?.of === of ? measured.fidelity : undefined;

  const measure = (): Promise<void> =>
    job.run(async ({ follow, signal }) => {
      const asked = { state, asIf: changeOf(texts) };
      setMeasured({ of, fidelity: await follow(api.simulation[against](asked, { signal })) });
    });
  const sources = [
    { value: '', label: Object.keys(edits).length > 0 ? 'the handlers, as edited' : 'the saved handlers' },
    ...proposals.map(({ by }) => ({ value: by, label: `the proposal by ${by}` })),
  ];
  return (
    <Stack gap="sm" p="sm" className={classes.scrolls}>
      <Group gap="xs">
        <Text>Compare</Text>
        <Select
          aria-label="Handlers to measure"
          w={240}
          data={sources}
          value={proposal?.by ?? ''}
          onChange={(by) => setWhose(by ?? '')}
        />
        <Text>with</Text>
        <Select
          aria-label="Recordings"
          w={240}
          data={RECORDINGS}
          value={against}
          onChange={(value) => value && setAgainst(value)}
        />
        <JobButton job={job} onStart={measure}>
          Measure
        </JobButton>
        <JobProgress job={job} />
      </Group>
      <ErrorAlert error={job.error} />
      {fidelity ? (
        <Figures fidelity={fidelity} />
      ) : (
        <EmptyState icon={IconScale} title="Not measured yet">
          No agent sees the held-out recordings. Once you have mended handlers by them, traverse again for a
          fair figure.
        </EmptyState>
      )}
    </Stack>
  );
}

function Figures({ fidelity }: { fidelity: Fidelity }): ReactNode {
  const row = (name: string, agreement: Agreement): string[] => [name, ...agreementCells(agreement)];
  const nameOf = ({ server, tool }: Fidelity['tools'][number]): string => `${server} ${tool}`;
  return (
    <>
      <Text fw={500}>{summariseFidelity(fidelity)}</Text>
      <Table
        aria-label="Fidelity by tool"
        verticalSpacing={3}
        tabularNums
        data={{
          head: ['Tool', ...AGREEMENT_COLUMNS],
          body: fidelity.tools.map((each) => row(nameOf(each), each)),
          foot: row('All', fidelity),
        }}
      />
      {fidelity.tools
        .filter(({ mismatches }) => mismatches.length > 0)
        .map((each) => (
          <details key={nameOf(each)}>
            <summary>
              {nameOf(each)}: {count(each.mismatches.length, 'mismatch')}
            </summary>
            {each.mismatches.map((mismatch, at) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: the same call may be there twice.
              <MismatchView key={at} {...mismatch} />
            ))}
          </details>
        ))}
    </>
  );
}

function MismatchView({ kind, message, arguments: args, corruption, real, simulated }: Mismatch): ReactNode {
  const texts = {
    [`Arguments (${corruption?.replace('-', ' ') ?? 'valid'})`]: JSON.stringify(args, null, 2),
    Real: real,
    Simulated: simulated,
  };
  return (
    <Stack gap={4} py="xs" pl="md">
      <Group gap="xs" wrap="nowrap" align="baseline">
        <Badge color={kind === 'content' ? 'yellow' : 'red'} flex="none">
          {kind}
        </Badge>
        <Text className={classes.verbatim}>{message.trim()}</Text>
      </Group>
      <Group gap="xs" grow align="start" wrap="nowrap">
        {Object.entries(texts).map(([label, text]) => (
          <div key={label}>
            <Text size="xs" c="dimmed">
              {label}
            </Text>
            <Code block mah={180} className={classes.verbatim}>
              {text || <i>nothing</i>}
            </Code>
          </div>
        ))}
      </Group>
    </Stack>
  );
}
