import { Button, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { type JobContext, useJob } from '../api/job.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Form } from '../ui/form.tsx';
import { JobProgress } from '../ui/job.tsx';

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

  function cancel(): void {
    job.stop();
    onClose();
  }

  return (
    <Dialog title={title} onClose={cancel}>
      <Form onSubmit={() => reason && job.run((context) => onSubmit(reason, context).then(onClose))}>
        <Text style={{ overflowWrap: 'anywhere' }}>{subject}</Text>
        <TextInput
          data-autofocus
          label={label}
          description={description}
          autoComplete="off"
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
        />
        {job.progress && <JobProgress job={job} />}
        <ErrorAlert error={job.error} />
        <DialogButtons onCancel={cancel}>
          <Button type="submit" disabled={!reason} loading={job.running}>
            {action}
          </Button>
        </DialogButtons>
      </Form>
    </Dialog>
  );
}
