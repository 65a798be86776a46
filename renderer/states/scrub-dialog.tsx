import { Alert, Button, Group, List, MultiSelect, Stack, TagsInput, Text } from '@mantine/core';
import { IconShieldCheck } from '@tabler/icons-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { count } from '#shared/format.ts';
import {
  describeFound,
  describeOriginals,
  type Scan,
  type Scrubbed,
  type Unsearched,
} from '#shared/scrub.ts';
import type { StateRef } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { Findings } from './findings.tsx';
import { showState } from './store.ts';

const MOST_LISTED = 100;

/** Scans a version, and replaces what is ticked as a new one. */
export function ScrubDialog({ state, onClose }: { state: Required<StateRef>; onClose(): void }): ReactNode {
  const [texts, setTexts] = useState<string[]>([]);
  const [scan, setScan] = useState<Scan>();
  const [kept, setKept] = useState<string[]>([]);
  const [spare, setSpare] = useState<string[]>([]);
  const [scrubbed, setScrubbed] = useState<Scrubbed>();
  const job = useJob();
  const title = `${state.name} v${state.version}`;
  const chosen = (scan?.found ?? []).filter(({ kind }) => !kept.includes(kind));

  function look(next: string[]): void {
    setTexts(next);
    setScan(undefined);
    void job
      .run(({ follow, signal }) => follow(api.state.scan({ state, texts: next }, { signal })))
      .then(setScan);
  }
  const begin = useEffectEvent(() => {
    // The view follows the latest version, and would close this dialog when the new one arrives.
    showState(state);
    look([]);
  });
  useEffect(() => begin(), []);

  function scrub(): void {
    const kinds = chosen.map(({ kind }) => kind);
    const keep = chosen.flatMap(({ values }) => values.map(({ id }) => id)).filter((id) => kept.includes(id));
    const asked = { state, texts: kept.includes('text') ? [] : texts, kinds, keep, spare };
    void job.run(({ follow, signal }) => follow(api.state.scrub(asked, { signal }))).then(setScrubbed);
  }

  function close(): void {
    job.stop();
    onClose();
    if (scrubbed) showState({ name: scrubbed.name, version: scrubbed.version });
  }

  if (scrubbed) return <Outcome scrubbed={scrubbed} onClose={close} />;
  return (
    <Dialog title={`Secrets and personal data in ${title}`} size="xl" onClose={close}>
      <Stack gap="xs" h="min(560px, 90vh - 90px)">
        <TagsInput
          label="Also look for"
          placeholder="A company, a project, a nickname. Enter adds it."
          error={scan?.notes.join(' ')}
          splitChars={[]}
          disabled={job.running}
          value={texts}
          onChange={look}
        />
        <Stack gap={0} flex={1} mih={0} bd="1px solid var(--tw-border)">
          {scan?.found.length === 0 && (
            <EmptyState icon={IconShieldCheck} title="Nothing was found">
              A name is found only where a column or a field says that it is one. Add others above.
            </EmptyState>
          )}
          <Findings found={scan?.found ?? []} kept={kept} onChange={setKept} />
        </Stack>
        {scan && scan.namesakes.length > 0 && (
          <MultiSelect
            label="Spare namesakes in"
            description="In these columns a name may be part of something else's, as in “Speed King”. It is replaced unless you choose the column."
            data={scan.namesakes}
            // Below, the list would lie on the dialog's buttons.
            comboboxProps={{ position: 'top' }}
            disabled={job.running}
            value={spare}
            onChange={setSpare}
          />
        )}
        <NotSearched items={scan?.unsearched ?? []} />
        <Text size="xs" c="dimmed">
          Each ticked value gets one made-up stand-in, the same everywhere. {describeOriginals(title)}
        </Text>
        <ErrorAlert error={job.error} />
        <Group justify="flex-end" wrap="nowrap">
          <JobProgress job={job} />
          <DialogButtons onCancel={close}>
            <JobButton
              job={job}
              disabled={scan && chosen.length === 0}
              onStart={scan ? scrub : () => look(texts)}
            >
              {scan ? 'Replace, as a new version' : 'Scan'}
            </JobButton>
          </DialogButtons>
        </Group>
      </Stack>
    </Dialog>
  );
}

function Outcome({ scrubbed, onClose }: { scrubbed: Scrubbed; onClose(): void }): ReactNode {
  const { name, version, unchanged, replaced, unsearched, notes } = scrubbed;
  return (
    <Dialog title={unchanged ? 'Nothing was replaced' : `Stored ${name} v${version}`} onClose={onClose}>
      <Stack gap="sm">
        <List size="sm">
          {replaced.map((found) => (
            <List.Item key={found.kind}>{describeFound(found)}</List.Item>
          ))}
        </List>
        <NotSearched items={unsearched} />
        <Text>{notes.join(' ')}</Text>
        <Button autoFocus ml="auto" onClick={onClose}>
          Done
        </Button>
      </Stack>
    </Dialog>
  );
}

function NotSearched({ items }: { items: Unsearched[] }): ReactNode {
  if (items.length === 0) return null;
  const listed = items.slice(0, MOST_LISTED).map(({ path, reason }) => `${path} (${reason})`);
  return (
    <Alert color="yellow" flex="none" title={`${count(items.length, 'item')} could not be searched`}>
      <Text size="xs" mah={52} style={{ overflow: 'auto', overflowWrap: 'anywhere' }}>
        {listed.join(', ')}
        {items.length > MOST_LISTED && ', …'}
      </Text>
    </Alert>
  );
}
