import { Button, Group, SegmentedControl, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useJob } from '../api/job.ts';
import { DiffEditor, DiffOptions } from '../editor/diff-editor.tsx';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { acceptDraft, type Draft } from './drafting.ts';

/** What a draft would replace, before it does. */
export function DraftDialog({ draft, onClose }: { draft: Draft; onClose(): void }): ReactNode {
  const { task, files } = draft;
  const [chosen, setChosen] = useState<string>();
  const file = files.find(({ name }) => name === chosen) ?? files[0];
  const saving = useJob();
  const accept = (): void => void saving.run(() => acceptDraft(draft).then(onClose));
  if (!file) return null;

  const current = task.files[file.name]?.text;
  return (
    <Dialog title="Replace the verifier with this draft?" size={1000} onClose={onClose}>
      <Stack gap="xs">
        <Group gap={6} wrap="nowrap">
          <SegmentedControl
            aria-label="File"
            data={files.map(({ name }) => name)}
            value={file.name}
            onChange={setChosen}
          />
          <Text c="dimmed" flex={1} ml={6}>
            What is there now is kept as a revision, which Evolve can restore.
          </Text>
          <DiffOptions />
        </Group>
        <Stack h="min(56vh, 560px)" bd="1px solid var(--tw-border)">
          {current === null ? (
            <Text c="dimmed" m="auto">
              The present {file.name} is not text, or is too large to compare. The draft replaces it.
            </Text>
          ) : (
            <DiffEditor key={file.name} name={file.name} original={current ?? ''} modified={file.text} />
          )}
        </Stack>
        <ErrorAlert error={saving.error} />
        <DialogButtons onCancel={onClose}>
          <Button loading={saving.running} onClick={accept}>
            Replace
          </Button>
        </DialogButtons>
      </Stack>
    </Dialog>
  );
}
