import { Button, Code, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Output } from '#shared/rule.ts';
import { INSTRUCTION_FILE, type Task } from '#shared/task.ts';
import { useJob } from '../api/job.ts';
import { useFileText } from '../editor/unsaved.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { AdviceNote } from '../verify/solved-pane.tsx';
import { addToInstruction } from './store.ts';

interface AdviceProps {
  task: Task;
  advice: NonNullable<Output['advice']>;
}

/** Why an output cannot be graded fairly, and the words that would mend that. */
export function Advice({ task, advice: { problem, format } }: AdviceProps): ReactNode {
  const adding = useJob();
  const added = useFileText(task, INSTRUCTION_FILE).replaceAll('\r\n', '\n').includes(format.trim());
  return (
    <AdviceNote>
      <Text size="xs">{problem}</Text>
      <Code block p={6} fz={11} bg="var(--mantine-color-body)" style={{ whiteSpace: 'pre-wrap' }}>
        {format}
      </Code>
      <ErrorAlert error={adding.error} />
      {added ? (
        <Text size="xs" role="status">
          The instruction now asks for this. Make the solution follow it, in Solve.
        </Text>
      ) : (
        <Button
          size="compact-xs"
          variant="default"
          loading={adding.running}
          onClick={() => adding.run(() => addToInstruction(task, format))}
        >
          Add to the instruction
        </Button>
      )}
    </AdviceNote>
  );
}
