import { Alert, Button, Group, List, SegmentedControl, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Location } from '#shared/environment.ts';
import { StateName, slugify } from '#shared/names.ts';
import type { CapturedState } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { useQuery } from '../api/query.ts';
import { showView } from '../app/navigation.ts';
import { JobDialog } from '../ui/job-dialog.tsx';
import { useEnvironments } from './environments.ts';
import { EMPTY, isAt, LocationField, nameAt } from './location-field.tsx';
import { announceCapture, describeCapture, showState } from './store.ts';

/** An environment, and one of its sources. Each defaults to the first. */
interface Choice {
  env?: string;
  label?: string;
}

interface CaptureDialogProps {
  /** The state to add a version to. */
  name?: string;
  onClose(): void;
  /** Without it, the States view shows what was captured. */
  onCaptured?(state: CapturedState): void;
}

function showCaptured({ name }: CapturedState): void {
  showState({ name });
  showView('states');
}

/** Open while it is mounted. */
export function CaptureDialog({
  name: given,
  onClose,
  onCaptured = showCaptured,
}: CaptureDialogProps): ReactNode {
  const [choice, setChoice] = useState<Choice>({});
  const [typedFrom, setFrom] = useState('');
  const [typedName, setTypedName] = useState(given);
  const [submitted, setSubmitted] = useState(false);
  const [captured, setCaptured] = useState<CapturedState>();
  const { data: list } = useQuery(() => api.state.list(), []);
  const job = useJob();

  // A new version stays in its state's environment.
  const fixed = list?.states.find((state) => state.name === given)?.env;
  const environments = useEnvironments().filter(({ kind }) => !given || kind === fixed);
  const environment = environments.find(({ kind }) => kind === choice.env) ?? environments[0];
  const offered = [...(environment?.sources ?? []), ...(environment?.diffless ? [] : [EMPTY])];
  const source = offered.find(({ label }) => label === choice.label) ?? offered[0];
  if (!environment || !source) return null;
  const env = environment.kind;
  const from = source === EMPTY ? 'empty' : typedFrom;

  const name = typedName ?? slugify(nameAt(source, from.trim()));
  const existing = list?.states.find((state) => state.name === name);
  const faults = {
    from: from.trim()
      ? undefined
      : source.pick === 'server'
        ? 'Give the server a name, and a command or a URL.'
        : source.pick
          ? `Choose the ${source.pick} to capture.`
          : 'Give its address.',
    name: name
      ? StateName.safeParse(name).error?.issues[0]?.message
      : 'Give the state a name, such as "invoices-2024".',
  };

  const choose = (next: Choice): void => {
    // An address may hold a password, which a path's field would show.
    if (
      !source.pick ||
      [source, offered.find(({ label }) => label === next.label)].some((each) => each?.pick === 'server')
    )
      setFrom('');
    setChoice(next);
  };

  function changeSource(text: string): void {
    setFrom(text);
    if (!source?.pick || source.pick === 'server') return;
    // A folder may be named like a dump, so what was chosen holds. What may hold a password is always hidden.
    const fits = (kind: string, each: Location): boolean =>
      kind === env || (each.pick ? !choice.env : /:\/\/|@/.test(text));
    for (const { kind, sources } of new Set([environment, ...environments].filter((each) => !!each))) {
      const plain = sources.find((each) => isAt(each, text) && fits(kind, each));
      if (!plain) continue;
      setChoice({ env: kind, label: plain.label });
      break;
    }
  }

  async function capture(): Promise<void> {
    setSubmitted(true);
    if (faults.from || faults.name) return;
    const state = await job.run(({ follow, signal }) =>
      follow(api.state.capture({ name, env, from: from.trim() }, { signal })),
    );
    if (!state) return;
    onCaptured(state);
    if (state.notes.length > 0) return setCaptured(state);
    announceCapture(state);
    onClose();
  }

  return (
    <JobDialog
      title={given ? `Capture a new version of ${given}` : 'Capture a state'}
      job={job}
      long
      action="Capture"
      onSubmit={capture}
      outcome={captured && <CaptureNotes state={captured} onClose={onClose} />}
      onClose={onClose}
    >
      {!given && (
        <SegmentedControl
          aria-label="Environment"
          disabled={job.running}
          data={environments.map(({ kind, label }) => ({ value: kind, label }))}
          value={environment.kind}
          onChange={(env) => choose({ env })}
        />
      )}
      <LocationField
        label="Source"
        choiceLabel="Capture from"
        locations={offered}
        location={source}
        disabled={job.running}
        error={submitted && faults.from}
        value={from}
        onChoose={({ label }) => choose({ env: environment.kind, label })}
        onChange={changeSource}
      />
      <TextInput
        label="Name"
        description={
          existing
            ? `${name} is there already, so this becomes its next version. Tasks keep the version that they have.`
            : 'Tasks refer to the state by this name.'
        }
        spellCheck={false}
        disabled={job.running}
        error={submitted && !faults.from && faults.name}
        value={name}
        onChange={(event) => setTypedName(event.currentTarget.value)}
      />
    </JobDialog>
  );
}

/** Whatever was left out or stored differently stays on screen until it has been read. */
export function CaptureNotes({ state, onClose }: { state: CapturedState; onClose(): void }): ReactNode {
  return (
    <Stack gap="sm">
      <Text>{describeCapture(state)}</Text>
      <Alert
        color="yellow"
        p="sm"
        title="The state differs from its source"
        mah={280}
        style={{ overflow: 'auto' }}
      >
        <List spacing={4} style={{ overflowWrap: 'anywhere' }}>
          {state.notes.map((note) => (
            <List.Item key={note}>{note}</List.Item>
          ))}
        </List>
      </Alert>
      <Group justify="flex-end">
        <Button autoFocus onClick={onClose}>
          Done
        </Button>
      </Group>
    </Stack>
  );
}
