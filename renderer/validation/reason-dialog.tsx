import { Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { type JobContext, useJob } from '../api/job.ts';
import { JobDialog } from '../ui/job-dialog.tsx';

interface ReasonDialogProps {
  title: string;
  /** What the decision is about. */
  subject: string;
  label: string;
  description: string;
  action: string;
  onSubmit(reason: string, context: JobContext): Promise<void>;
  onClose(): void;
}

/** Asks why, before a decision that others will read. */
export function ReasonDialog(props: ReasonDialogProps): ReactNode {
  const { title, subject, label, description, action, onSubmit, onClose } = props;
  const [text, setText] = useState('');
  const job = useJob();
  const reason = text.trim();

  return (
    <JobDialog
      title={title}
      job={job}
      long
      action={action}
      ready={!!reason}
      onSubmit={() => job.run((context) => onSubmit(reason, context).then(onClose))}
      onClose={onClose}
    >
      <Text style={{ overflowWrap: 'anywhere' }}>{subject}</Text>
      <TextInput
        data-autofocus
        label={label}
        description={description}
        autoComplete="off"
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
    </JobDialog>
  );
}
