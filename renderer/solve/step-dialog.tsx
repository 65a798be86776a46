import { Box, Button, Stack, Textarea, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { type Call, type CallStep, StepName } from '#shared/calls.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { isPlan } from '#shared/plan.ts';
import type { Task } from '#shared/task.ts';
import { useJob } from '../api/job.ts';
import { CallCard } from '../console/call-card.tsx';
import { CallForm } from '../console/call-form.tsx';
import { type CallDraft, stepOf } from '../console/draft.ts';
import { AnswerFields } from '../plans/answer-fields.tsx';
import { useSandbox } from '../sandbox/store.ts';
import type { Tree } from '../tree/store.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Form } from '../ui/form.tsx';
import { JobDialog } from '../ui/job-dialog.tsx';
import { changeSolution, expectStep, followName, solutionOf } from './solution.ts';

export interface Edited {
  index: number;
  /** Without it, a step is inserted there. */
  step?: CallStep;
  /** What it did in the last replay. */
  call?: Call | undefined;
}

interface StepDialogProps extends Edited {
  task: Task;
  tree: Tree;
  onClose(): void;
}

export function StepDialog({ task, tree, index, step, call, onClose }: StepDialogProps): ReactNode {
  const [draft, setDraft] = useState<CallDraft>(step ?? { tool: '', arguments: {} });
  const [purpose, setPurpose] = useState(step?.purpose ?? '');
  const [name, setName] = useState(step?.name ?? '');
  const nameFault = name ? StepName.safeParse(name).error?.issues[0]?.message : undefined;
  const job = useJob();

  const save = (): Promise<void> =>
    job.run(async () => {
      if (nameFault) return;
      const next = {
        ...stepOf(draft),
        ...(purpose.trim() && { purpose: purpose.trim() }),
        ...(name && { name }),
      };
      await changeSolution(task, (now) => {
        if (step) expectStep(now, index, step);
        return followName(
          { ...now, steps: now.steps.toSpliced(index, step ? 1 : 0, next) },
          step?.name,
          name,
        );
      });
      onClose();
    });

  return (
    <Dialog title={step ? `Step ${index + 1}` : `New step ${index + 1}`} size="lg" onClose={onClose}>
      <Stack gap="sm">
        <Box bd="1px solid var(--tw-border)" bdrs={6}>
          <CallForm tree={tree} draft={draft} onChange={setDraft} onSubmit={save} />
        </Box>
        <Form onSubmit={save}>
          <TextInput
            label="Purpose"
            placeholder="Optional, for whoever reads the solution"
            value={purpose}
            onChange={(event) => setPurpose(event.currentTarget.value)}
          />
          <TextInput
            label="Name"
            placeholder="Optional, so that later steps can use its result: {{name.id}}"
            spellCheck={false}
            error={nameFault}
            value={name}
            onChange={(event) => setName(event.currentTarget.value.trim())}
          />
          {call && <CallCard call={call} />}
          <ErrorAlert error={job.error} />
          <DialogButtons onCancel={onClose}>
            <Button type="submit" loading={job.running}>
              Save step
            </Button>
          </DialogButtons>
        </Form>
      </Stack>
    </Dialog>
  );
}

export function AnswerDialog({ task, onClose }: { task: Task; onClose(): void }): ReactNode {
  const [original] = useState(solutionOf(task.solution).answer);
  const [answer, setAnswer] = useState(original ?? '');
  const calls = useSandbox(({ calls }) => calls);
  const live = isPlan(task.solution) || calls.some((call) => call.live);
  const job = useJob();

  const save = (): Promise<void> =>
    job.run(async () => {
      await changeSolution(task, (now) => {
        if (now.answer === original) return { answer: answer.trim() };
        throw new TaskwrightError('conflict', 'The answer has changed meanwhile. Look at it again first.');
      });
      onClose();
    });

  return (
    <JobDialog title="Final answer" job={job} action="Save answer" onSubmit={save} onClose={onClose}>
      <Textarea
        label="The solver's last reply"
        description="For a task that asks a question. Leave it empty if only the end state counts."
        data-autofocus
        autosize
        minRows={3}
        maxRows={14}
        value={answer}
        onChange={(event) => setAnswer(event.currentTarget.value)}
      />
      {live && (
        <AnswerFields
          steps={solutionOf(task.solution).steps}
          calls={calls}
          answer={answer}
          onChange={setAnswer}
        />
      )}
    </JobDialog>
  );
}
