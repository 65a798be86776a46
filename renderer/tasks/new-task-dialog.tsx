import { TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { slugify, TaskId } from '#shared/names.ts';
import type { StateRef } from '#shared/state.ts';
import { INSTRUCTION_FILE } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { showTask } from '../app/navigation.ts';
import { JobDialog } from '../ui/job-dialog.tsx';
import { StateField } from './state-field.tsx';

interface NewTaskDialogProps {
  /** The state to start from. */
  state: StateRef | undefined;
  instruction?: string;
  onClose(): void;
}

export function NewTaskDialog({ state: offered, instruction = '', onClose }: NewTaskDialogProps): ReactNode {
  const [title, setTitle] = useState('');
  const [typedId, setTypedId] = useState<string>();
  const [state, setState] = useState(offered);
  const [submitted, setSubmitted] = useState(false);
  const job = useJob();
  const id = typedId ?? slugify(title);

  const faults = {
    title: title.trim() ? undefined : 'Give the task a title. You can change it later.',
    id: id ? TaskId.safeParse(id).error?.issues[0]?.message : 'Give the task an id, such as "pay-invoices".',
    state: state ? undefined : 'Choose a state, or capture one.',
  };
  const shown: Partial<typeof faults> = submitted ? faults : {};

  function create(): void {
    setSubmitted(true);
    if (Object.values(faults).some(Boolean)) return;
    void job.run(async () => {
      await api.task.create({
        id,
        state,
        details: { title },
        files: [{ name: INSTRUCTION_FILE, text: instruction }],
      });
      onClose();
      showTask(id, 'explore');
    });
  }

  return (
    <JobDialog title="New task" job={job} action="Create task" onSubmit={create} onClose={onClose}>
      <TextInput
        label="Title"
        placeholder="Reconcile the invoices"
        data-autofocus
        error={shown.title}
        value={title}
        onChange={(event) => setTitle(event.currentTarget.value)}
      />
      <TextInput
        label="Id"
        description="Names the task's folder. A slash groups tasks."
        placeholder="reconcile-the-invoices"
        spellCheck={false}
        error={!shown.title && shown.id}
        value={id}
        onChange={(event) => setTypedId(event.currentTarget.value)}
      />
      <StateField suggest value={state} onChange={setState} error={shown.state} />
    </JobDialog>
  );
}
