import { Button, Text, Textarea, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { JudgeChoice } from '#shared/grading.ts';
import { JUDGE_FILE, type Task, VERIFIER_FILE } from '#shared/task.ts';
import { useModel } from '../agent/store.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { flush } from '../editor/unsaved.ts';
import { changeTask } from '../tasks/store.ts';
import { JobDialog } from '../ui/job-dialog.tsx';

export function JudgeDialog({ task, onClose }: { task: Task; onClose(): void }): ReactNode {
  const usual = useModel();
  const [typed, setTyped] = useState<Partial<JudgeChoice>>({});
  const { model, guidance } = { model: usual || '', guidance: '', ...task.judge, ...typed };
  const job = useJob();
  const save = (judge: JudgeChoice | null): Promise<void> =>
    job.run(async () => {
      await flush(task.id);
      await changeTask(() => api.grading.judge({ task: task.id, judge }));
      onClose();
    });
  return (
    <JobDialog
      title="Grade with a model judge"
      job={job}
      action="Save"
      ready={!!model.trim()}
      onSubmit={() => save({ model, guidance })}
      buttons={
        task.files[JUDGE_FILE] && (
          <Button variant="default" onClick={() => save(null)}>
            Use a script
          </Button>
        )
      }
      onClose={onClose}
    >
      <Text c="dimmed">
        The judge rates the result and the trajectory from 1 to 5 against the reference, in place of{' '}
        {VERIFIER_FILE}. Each verdict is paid for, and only a bundle can export the task.
      </Text>
      <TextInput
        data-autofocus
        label="Model"
        description="On the endpoint in Settings."
        autoComplete="off"
        value={model}
        onChange={(event) => setTyped({ ...typed, model: event.currentTarget.value })}
      />
      <Textarea
        label="Guidance"
        description="Optional. What the judge should know, such as how far a number may drift."
        rows={3}
        value={guidance}
        onChange={(event) => setTyped({ ...typed, guidance: event.currentTarget.value })}
      />
    </JobDialog>
  );
}
