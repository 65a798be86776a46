import { Button, type ModalProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { type Job, useJob } from '../api/job.ts';
import { Dialog, DialogButtons } from './dialog.tsx';
import { ErrorAlert } from './error-alert.tsx';
import { Form } from './form.tsx';
import { JobButton, JobProgress } from './job.tsx';

interface JobDialogProps extends Pick<ModalProps, 'title' | 'size' | 'onClose' | 'children'> {
  job: Job;
  /** The main button's label. */
  action: string;
  /** By that button or by Enter, if the form is `ready`. */
  onSubmit(): void;
  ready?: boolean;
  /** The job shows its progress, and the button is Stop meanwhile. */
  long?: boolean;
  destructive?: boolean;
  /** More buttons, before the main one. */
  buttons?: ReactNode;
  /** What came of the job. It takes the form's place. */
  outcome?: ReactNode;
}

/** A form that starts a job, and shows why it failed. Closing the dialog stops the job. */
export function JobDialog(props: JobDialogProps): ReactNode {
  const { title, size, job, action, ready = true, long, destructive, buttons, outcome, children } = props;
  const button = { color: destructive ? 'red' : undefined, disabled: !ready, children: action };
  function submit(): void {
    if (ready && !job.running) props.onSubmit();
  }
  function close(): void {
    job.stop();
    props.onClose();
  }
  return (
    <Dialog title={title} size={size} onClose={close}>
      {outcome || (
        <Form onSubmit={submit}>
          {children}
          {long && <JobProgress job={job} />}
          <ErrorAlert error={job.error} />
          <DialogButtons onCancel={close}>
            {buttons}
            {long ? (
              <JobButton {...button} job={job} onStart={submit} />
            ) : (
              <Button {...button} type="submit" loading={job.running} />
            )}
          </DialogButtons>
          {/* Enter needs a submit button, and must never press Stop. */}
          {long && <input type="submit" hidden />}
        </Form>
      )}
    </Dialog>
  );
}

interface ConfirmDialogProps extends Pick<JobDialogProps, 'title' | 'action' | 'onClose' | 'children'> {
  onConfirm(): Promise<unknown>;
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog({ onConfirm, ...props }: ConfirmDialogProps): ReactNode {
  const job = useJob();
  const confirm = (): void => void job.run(() => onConfirm().then(props.onClose));
  return <JobDialog {...props} size="sm" job={job} destructive onSubmit={confirm} />;
}
