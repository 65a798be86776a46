import { Input, SegmentedControl, Text, Textarea, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { type ReactNode, useState } from 'react';
import type { Label } from '#shared/example.ts';
import { count } from '#shared/format.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { expectSaved } from '../sandbox/drafts.ts';
import { useSandbox } from '../sandbox/store.ts';
import { changeTask } from '../tasks/store.ts';
import { JobDialog } from '../ui/job-dialog.tsx';

const LABELS = [
  { value: 'wrong', label: 'Wrong: must be rejected' },
  { value: 'valid', label: 'Valid: must be accepted' },
] satisfies { value: Label; label: string }[];

export function SaveExampleDialog({ task, onClose }: { task: Task; onClose(): void }): ReactNode {
  const { info, changes } = useSandbox();
  const [label, setLabel] = useState<Label>('wrong');
  const [note, setNote] = useState('');
  const [answer, setAnswer] = useState('');
  const job = useJob();

  function save(): void {
    if (!info) return;
    void job.run(async ({ follow, signal }) => {
      expectSaved();
      const from = { sandbox: info.id, answer: answer.trim() || undefined };
      await changeTask(() => follow(api.example.add({ task: task.id, label, note, from }, { signal })));
      notifications.show({ message: `Saved a ${label} example. The Verify stage lists it.` });
      onClose();
    });
  }

  return (
    <JobDialog
      title="Save the sandbox as an example"
      size="sm"
      job={job}
      long
      action="Save example"
      ready={note.trim() !== ''}
      onSubmit={save}
      onClose={onClose}
    >
      <Text>
        Every validation will replay the sandbox's calls and ask the verifier about the result, which has{' '}
        {changes.length > 0 ? count(changes.length, 'change') : 'no changes'}.
      </Text>
      <Input.Wrapper label="This end state is" labelElement="div">
        <SegmentedControl<Label>
          aria-label="Label"
          fullWidth
          data={LABELS}
          value={label}
          onChange={setLabel}
        />
      </Input.Wrapper>
      <TextInput
        data-autofocus
        label="Note"
        placeholder={label === 'wrong' ? 'What is wrong with it' : 'How it differs from the solution'}
        autoComplete="off"
        value={note}
        onChange={(event) => setNote(event.currentTarget.value)}
      />
      <Textarea
        label="Final answer"
        placeholder="Optional: what the solver would reply"
        rows={2}
        value={answer}
        onChange={(event) => setAnswer(event.currentTarget.value)}
      />
    </JobDialog>
  );
}
