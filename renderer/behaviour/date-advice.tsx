import { Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Dated } from '#shared/behaviour.ts';
import { sample } from '#shared/format.ts';
import { INSTRUCTION_FILE, type Task } from '#shared/task.ts';
import { useJob } from '../api/job.ts';
import { useFileText } from '../editor/unsaved.ts';
import { addToInstruction } from '../rules/store.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { AdviceNote } from '../verify/solved-pane.tsx';

interface DateAdviceProps {
  task: Task;
  dated: Dated;
  onRefer(table: string): void;
}

/** What depends on the date, and the two ways out. */
export function DateAdvice({
  task,
  dated: { subjects, tables, sentence },
  onRefer,
}: DateAdviceProps): ReactNode {
  const adding = useJob();
  const added = useFileText(task, INSTRUCTION_FILE).includes(sentence.replace(/\d{4}-.*/, ''));
  const [table] = tables;
  const add = (): unknown =>
    adding.run(() => addToInstruction(task, sentence, 'Added an as-of date to the instruction'));
  return (
    <AdviceNote>
      <Text size="xs">
        On another day, the solution gives another result for {sample(subjects)}.{' '}
        {added
          ? 'The instruction now gives a date. Make the solution follow it, in Solve.'
          : `The instruction could say: “${sentence}”`}
      </Text>
      <ErrorAlert error={adding.error} />
      <Group gap="xs">
        {!added && (
          <Button size="compact-xs" variant="default" loading={adding.running} onClick={add}>
            Add to the instruction
          </Button>
        )}
        {table && (
          <Button size="compact-xs" variant="default" onClick={() => onRefer(table)}>
            Write a reference query
          </Button>
        )}
      </Group>
    </AdviceNote>
  );
}
