import { Alert, Button, SimpleGrid, Stack, Tabs, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { count, sample } from '#shared/format.ts';
import { type Proposal, staleFiles } from '#shared/proposal.ts';
import type { Task } from '#shared/task.ts';
import { useJob } from '../api/job.ts';
import { DiffEditor } from '../editor/diff-editor.tsx';
import { useMoveTitle } from '../evolve/store.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { describeMutants, GateList, Notes, StateChanges } from './proposal-parts.tsx';
import { accept } from './store.ts';

const OPTIONS = { renderSideBySide: true, ignoreTrimWhitespace: false, renderMarginRevertIcon: true };

// No file's name starts with a slash.
const STATE_TAB = '/state';
const NOTES_TAB = '/notes';
const REPORT_TAB = '/report';

interface ProposalDialogProps {
  task: Task;
  proposal: Proposal;
  onClose(): void;
}

/** A proposal in Monaco. A pending one is set against the task as it is now, and can be edited. */
export function ProposalDialog({ task, proposal, onClose }: ProposalDialogProps): ReactNode {
  const { id, files, reason, status, state, report, notes, by, move } = proposal;
  const titleOf = useMoveTitle();
  const title = move ? `${titleOf(move)}: a candidate` : 'Proposal';
  const [chosen, setChosen] = useState<string | null>(null);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const accepting = useJob();
  const tab = chosen ?? files[0]?.name ?? STATE_TAB;
  const file = files.find(({ name }) => name === tab);

  const pending = status === 'pending';
  const stale = staleFiles(proposal, task);
  // Files can be compared and replaced, but a diff on another state cannot.
  const outgrown = pending && state && state.from.digest !== task.state?.digest;
  const edited = Object.keys(typed).length > 0;

  function acceptAsShown(): void {
    // The expert has the files as they are now in sight, so those are what may be replaced.
    const edits = files.map(({ name, text }) => ({
      name,
      text: typed[name] ?? text,
      replaces: task.files[name]?.hash ?? null,
    }));
    void accepting.run(() => accept(task.id, id, edits).then(onClose));
  }

  return (
    // Escape also closes Monaco's widgets, and must not take the expert's edits with it.
    <Dialog
      title={by.name ? `${title} by ${by.name}` : title}
      size={1100}
      closeOnEscape={!edited}
      onClose={onClose}
    >
      <Stack gap="xs">
        <Text>{reason}</Text>
        {stale.length > 0 && (
          <Alert color="yellow">
            {outgrown
              ? 'The task has moved to another state since this was proposed. Reject it, and ask again.'
              : `${sample(stale)} changed after this was proposed. Accepting replaces those changes, which stay in the task's revisions.`}
          </Alert>
        )}
        <Tabs value={tab} onChange={setChosen}>
          <Tabs.List>
            {files.map(({ name }) => (
              <Tabs.Tab key={name} value={name}>
                {name}
              </Tabs.Tab>
            ))}
            {state && <Tabs.Tab value={STATE_TAB}>State: {count(state.changes.length, 'change')}</Tabs.Tab>}
            {!!notes?.length && <Tabs.Tab value={NOTES_TAB}>{count(notes.length, 'note')}</Tabs.Tab>}
            {report && (
              <Tabs.Tab value={REPORT_TAB}>Validation: {report.valid ? 'valid' : 'not valid'}</Tabs.Tab>
            )}
          </Tabs.List>
        </Tabs>
        <Stack gap="xs" h="min(54vh, 680px)" style={{ overflow: 'auto' }}>
          {tab === STATE_TAB && state && (
            <>
              <Text c="dimmed">
                Accepting saves these changes to {state.from.name} in a state of this task's own. Other tasks
                keep the one they have.
              </Text>
              <StateChanges state={state} />
            </>
          )}
          {tab === NOTES_TAB && notes && <Notes notes={notes} />}
          {tab === REPORT_TAB && report && (
            <>
              <Text c="dimmed">
                The task as proposed{edited && ', without your edits'}. Mutants: {describeMutants(report)}.
              </Text>
              <GateList report={report} full />
            </>
          )}
          {file && (
            <>
              <SimpleGrid cols={2} spacing={0} fw={600} fz="xs">
                <span>{pending ? 'Now' : 'Before'}</span>
                <span>
                  {file.text === null ? 'Removed' : pending ? 'Proposed: edit it here' : 'Proposed'}
                </span>
              </SimpleGrid>
              <Stack flex={1} mih={0} bd="1px solid var(--tw-border)">
                <DiffEditor
                  key={file.name}
                  name={file.name}
                  original={pending ? (task.files[file.name]?.text ?? '') : file.before}
                  modified={typed[file.name] ?? file.text ?? ''}
                  onChange={
                    pending ? (text) => setTyped((before) => ({ ...before, [file.name]: text })) : undefined
                  }
                  options={OPTIONS}
                />
              </Stack>
            </>
          )}
        </Stack>
        <ErrorAlert error={accepting.error} />
        {pending && (
          <DialogButtons onCancel={onClose}>
            <Button disabled={outgrown} onClick={acceptAsShown}>
              {stale.length > 0 ? 'Replace and accept' : edited ? 'Accept with edits' : 'Accept'}
            </Button>
          </DialogButtons>
        )}
      </Stack>
    </Dialog>
  );
}
