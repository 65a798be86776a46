import { Alert, Button, SimpleGrid, Stack, Tabs, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { sample } from '#shared/format.ts';
import { type Proposal, staleFiles } from '#shared/proposal.ts';
import type { Task } from '#shared/task.ts';
import { useJob } from '../api/job.ts';
import { DiffEditor } from '../editor/diff-editor.tsx';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { accept } from './store.ts';

const OPTIONS = { renderSideBySide: true, ignoreTrimWhitespace: false, renderMarginRevertIcon: true };

interface ProposalDialogProps {
  task: Task;
  proposal: Proposal;
  onClose(): void;
}

/** A proposal in Monaco. A pending one is set against the task as it is now, and can be edited. */
export function ProposalDialog({ task, proposal, onClose }: ProposalDialogProps): ReactNode {
  const { id, files, reason, status } = proposal;
  const [chosen, setChosen] = useState<string | null>(null);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const accepting = useJob();
  const file = files.find(({ name }) => name === chosen) ?? files[0];
  if (!file) return null;

  const pending = status === 'pending';
  const stale = staleFiles(proposal, task);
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
    <Dialog title="Proposal" size={1100} closeOnEscape={!edited} onClose={onClose}>
      <Stack gap="xs">
        <Text>{reason}</Text>
        {stale.length > 0 && (
          <Alert color="yellow" p="xs">
            {sample(stale)} changed after this was proposed. Accepting replaces those changes, which stay in
            the task's revisions.
          </Alert>
        )}
        <Tabs value={file.name} onChange={setChosen}>
          <Tabs.List>
            {files.map(({ name }) => (
              <Tabs.Tab key={name} value={name}>
                {name}
              </Tabs.Tab>
            ))}
          </Tabs.List>
        </Tabs>
        <SimpleGrid cols={2} spacing={0} fw={600} fz="xs">
          <span>{pending ? 'Now' : 'Before'}</span>
          <span>{file.text === null ? 'Removed' : pending ? 'Proposed: edit it here' : 'Proposed'}</span>
        </SimpleGrid>
        <Stack h="min(50vh, 640px)" bd="1px solid var(--tw-border)">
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
        <ErrorAlert error={accepting.error} />
        {pending && (
          <DialogButtons onCancel={onClose}>
            <Button onClick={acceptAsShown}>
              {stale.length > 0 ? 'Replace and accept' : edited ? 'Accept with edits' : 'Accept'}
            </Button>
          </DialogButtons>
        )}
      </Stack>
    </Dialog>
  );
}
