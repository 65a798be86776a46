import { Button, Checkbox, Group, Stack, Text } from '@mantine/core';
import { useInViewport } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { count } from '#shared/format.ts';
import type { StatePin } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { CodeEditor } from '../editor/code-editor.tsx';
import type { AppTabProps } from '../servers/app-tab.ts';
import { showState } from '../states/store.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { GenerateDialog } from './generate-dialog.tsx';
import { keepBlueprint, useBlueprints } from './store.ts';

const WRAPPED = { wordWrap: 'on' } as const;

/** A hidden tab is mounted too, and should neither infer nor load the editor. */
export function PersonaTab({ app }: AppTabProps): ReactNode {
  const { ref, inViewport } = useInViewport();
  const [seen, setSeen] = useState(false);
  if (inViewport && !seen) setSeen(true);
  return (
    <Stack ref={ref} gap={0} flex={1} mih={0}>
      {seen && <Persona state={app.state} />}
    </Stack>
  );
}

function Persona({ state: { name, version, digest } }: { state: StatePin }): ReactNode {
  const state = { name, version };
  const [given, setGiven] = useState({ text: '', inferred: false });
  const edited = useBlueprints((all) => all[digest]);
  const [dropRecordings, setDropRecordings] = useState(false);
  const [generating, setGenerating] = useState(false);
  const job = useJob();
  const text = edited ?? given.text;

  async function load(afresh: boolean): Promise<void> {
    const found = await job.run(({ follow, signal }) =>
      follow(api.persona.blueprint({ state, afresh }, { signal })),
    );
    if (found) setGiven(found);
    if (found && afresh) keepBlueprint(digest, undefined);
  }
  const begin = useEffectEvent(() => void load(false));
  useEffect(() => begin(), []);

  async function populate(): Promise<void> {
    const asked = { state, blueprint: { name: 'The blueprint', text }, dropRecordings };
    const made = await job.run(({ follow, signal }) => follow(api.persona.populate(asked, { signal })));
    if (!made) return;
    const entities = Object.values(made.entities).reduce((sum, amount) => sum + amount, 0);
    const message = made.unchanged
      ? `That gives ${name} v${made.version} again, so no version was added.`
      : [`Stored ${name} v${made.version}, with ${count(entities, 'entity')}.`, ...made.notes].join(' ');
    notifications.show({ color: made.unchanged ? 'gray' : 'green', message });
    keepBlueprint(digest, undefined);
    showState({ name, version: made.version });
  }

  return (
    <>
      <Group gap="xs" px="sm" py={6} flex="none" style={{ borderBottom: '1px solid var(--tw-border)' }}>
        <Text size="xs" c="dimmed" flex={1} miw={160}>
          {given.inferred
            ? 'This blueprint was inferred. Correct it, then populate.'
            : 'The same blueprint and seed always give the same context tree.'}
        </Text>
        <JobProgress job={job} />
        <Checkbox
          size="xs"
          label="Drop the recordings"
          checked={dropRecordings}
          onChange={({ currentTarget }) => setDropRecordings(currentTarget.checked)}
        />
        <Button size="compact-xs" variant="default" disabled={job.running} onClick={() => load(true)}>
          Infer again
        </Button>
        <JobButton size="compact-xs" job={job} disabled={!text.trim()} onStart={populate}>
          Populate
        </JobButton>
        <Button size="compact-xs" variant="default" onClick={() => setGenerating(true)}>
          Generate tasks…
        </Button>
      </Group>
      <ErrorAlert error={job.error} />
      <CodeEditor
        path={`persona/${digest}/blueprint.yaml`}
        label="Blueprint"
        options={WRAPPED}
        value={text}
        onChange={(next) => keepBlueprint(digest, next)}
      />
      {generating && <GenerateDialog state={state} onClose={() => setGenerating(false)} />}
    </>
  );
}
