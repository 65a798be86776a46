import { Alert, Button, Group, List, SegmentedControl, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { StateName, slugify } from '#shared/names.ts';
import type { PickOptions } from '#shared/shell.ts';
import type { CapturedState } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { useQuery } from '../api/query.ts';
import { showView } from '../app/navigation.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Form } from '../ui/form.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { PathField } from '../ui/path-field.tsx';
import { folderName } from '../workspace/store.ts';
import { announceCapture, describeCapture, showState } from './store.ts';

const ARCHIVE_ENDING = /\.(zip|tgz|tar(\.gz)?)"?$/i;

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
  const [kind, setKind] = useState<PickOptions['kind']>('folder');
  const [from, setFrom] = useState('');
  const [typedName, setTypedName] = useState(given);
  const [submitted, setSubmitted] = useState(false);
  const [captured, setCaptured] = useState<CapturedState>();
  const { data: list } = useQuery(() => api.state.list(), []);
  const job = useJob();

  const name = typedName ?? slugify(folderName(from.trim()).replace(ARCHIVE_ENDING, ''));
  const existing = list?.states.find((state) => state.name === name);
  const faults = {
    from: from.trim() ? undefined : `Choose the ${kind} to capture.`,
    name: name
      ? StateName.safeParse(name).error?.issues[0]?.message
      : 'Give the state a name, such as "invoices-2024".',
  };

  async function capture(): Promise<void> {
    setSubmitted(true);
    if (faults.from || faults.name) return;
    const state = await job.run(({ follow, signal }) =>
      follow(api.state.capture({ name, env: 'filesystem', from: from.trim() }, { signal })),
    );
    if (!state) return;
    onCaptured(state);
    if (state.notes.length > 0) return setCaptured(state);
    announceCapture(state);
    onClose();
  }

  function cancel(): void {
    job.stop();
    onClose();
  }

  return (
    <Dialog
      title={given ? `Capture a new version of ${given}` : 'Capture a state'}
      size={520}
      onClose={cancel}
    >
      {captured ? (
        <Notes state={captured} onClose={onClose} />
      ) : (
        <Form onSubmit={capture}>
          <SegmentedControl<PickOptions['kind']>
            aria-label="Capture from"
            disabled={job.running}
            data={[
              { value: 'folder', label: 'Folder' },
              { value: 'archive', label: 'Archive (.zip, .tar.gz)' },
            ]}
            value={kind}
            onChange={setKind}
          />
          <PathField
            label="Source"
            description="It is copied into the workspace, and is never changed."
            data-autofocus
            kind={kind}
            disabled={job.running}
            error={submitted && faults.from}
            value={from}
            onChange={(path) => {
              setFrom(path);
              if (ARCHIVE_ENDING.test(path)) setKind('archive');
            }}
          />
          <TextInput
            label="Name"
            description={
              existing
                ? `${name} is there already, so this becomes its v${existing.version + 1}. Tasks keep the version that they have.`
                : 'Tasks refer to the state by this name.'
            }
            spellCheck={false}
            disabled={job.running}
            error={submitted && !faults.from && faults.name}
            value={name}
            onChange={(event) => setTypedName(event.currentTarget.value)}
          />
          <JobProgress job={job} />
          <ErrorAlert error={job.error} />
          <DialogButtons onCancel={cancel}>
            <JobButton job={job} onStart={capture}>
              Capture
            </JobButton>
          </DialogButtons>
          <input type="submit" hidden />
        </Form>
      )}
    </Dialog>
  );
}

/** Whatever was left out or stored differently stays on screen until it has been read. */
function Notes({ state, onClose }: { state: CapturedState; onClose(): void }): ReactNode {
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
