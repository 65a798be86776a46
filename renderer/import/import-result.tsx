import { Button, Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { type ImportOutcome, summariseImport } from '#shared/api/exchange.ts';
import { count } from '#shared/format.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { firstStageOf, showTask } from '../app/navigation.ts';
import { useLibrary } from '../library/store.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { OutcomeList, type OutcomeRow } from '../ui/outcome-list.tsx';

interface ImportResultProps {
  outcome: ImportOutcome;
  onBack(): void;
  onClose(): void;
}

/** What arrived and what did not, with the next step: to prove it here, or to mend what a reviewer sent back. */
export function ImportResult({ outcome, onBack, onClose }: ImportResultProps): ReactNode {
  const [validity, setValidity] = useState<Map<string, boolean>>();
  const job = useJob({ transient: true });
  const arrived = outcome.imported.filter(({ kind }) => kind === 'task');
  const ofReviews = new Set(outcome.imported.filter(({ kind }) => kind === 'review').map(({ id }) => id));
  const reviewed = useLibrary().rows?.filter(({ id }) => ofReviews.has(id)) ?? [];
  const returned = reviewed.find(({ changesRequestedBy }) => changesRequestedBy.length > 0);
  const waiting = reviewed.filter(({ status, approvedBy }) => status === 'draft' && approvedBy.length > 0);
  const tasks = [...arrived.filter(({ lacks }) => lacks.length === 0), ...waiting].map(({ id }) => id);
  const due = tasks.length > 0 && !validity;

  const revalidate = (): void =>
    void job.run(async ({ follow, signal }) => {
      const reports = (await follow(api.validation.run({ tasks }, { signal }))).tasks;
      setValidity(new Map(reports.map(({ id, valid }) => [id, valid])));
    });

  const rows: OutcomeRow[] = [
    ...arrived.map(({ id, lacks }) => ({ subject: id, ...standingOf(lacks, validity?.get(id)) })),
    ...waiting.map(({ id }) => ({
      tone: 'skipped' as const,
      subject: id,
      text: 'Its approval counts once it is valid here.',
    })),
    ...outcome.skipped.map(({ id, reason }) => ({
      tone: 'warn' as const,
      subject: id,
      text: `Skipped. ${reason}`,
    })),
    ...outcome.notes.map((text) => ({ tone: 'note' as const, text })),
  ];
  return (
    <Stack component="section" aria-label="Imported" gap="sm">
      <Text role="status" fw={600}>
        {summariseImport(outcome)}
      </Text>
      <OutcomeList label="Tasks and notes" rows={rows} />
      <JobProgress job={job} />
      <ErrorAlert error={job.error} />
      <Group gap="xs" mt={4}>
        <Button variant="default" mr="auto" onClick={onBack}>
          Back
        </Button>
        <Button variant={due || returned ? 'default' : 'filled'} autoFocus={!due} onClick={onClose}>
          Done
        </Button>
        {returned && (
          <Button
            variant={due ? 'default' : 'filled'}
            disabled={job.running}
            onClick={() => {
              onClose();
              showTask(returned.id, firstStageOf(returned));
            }}
          >
            See what to change
          </Button>
        )}
        {due && (
          <JobButton job={job} onStart={revalidate}>
            Revalidate {count(tasks.length, 'task')}
          </JobButton>
        )}
      </Group>
    </Stack>
  );
}

function standingOf(lacks: string[], valid: boolean | undefined): OutcomeRow {
  if (lacks.length > 0) return { tone: 'skipped', text: `It lacks ${lacks.join('; ')}.` };
  if (valid === undefined) return { tone: 'pass', text: 'Not yet validated here.' };
  return valid
    ? { tone: 'pass', text: 'Valid.' }
    : { tone: 'fail', text: 'Not valid. Open it to see its gates.' };
}
