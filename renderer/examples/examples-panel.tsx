import { Anchor, Group, SegmentedControl, Text } from '@mantine/core';
import { IconFlask, IconTrash } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { type Example, Label } from '#shared/example.ts';
import type { GateStatus } from '#shared/report.ts';
import { EXAMPLES_FOLDER, type Task } from "#shared/task.ts";
import { showError } from '../api/errors.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { ACCEPTS_VALID, REJECTS_WRONG } from '../validation/faults.ts';
import { StatusIcon } from '../validation/status-icon.tsx';
import { hasFreshReport } from '../validation/store.ts';
import { revealFile } from '../verify/reveal.ts';
import { fileOf, relabel, removeExample } from './examples.ts';

/** The verifier's regression tests, each with what the latest validation made of it. */
export function ExamplesPanel({ task }: { task: Task }): ReactNode {
  if (task.examples.length === 0) {
    return (
      <EmptyState icon={IconFlask} title="No examples yet">
        An example is an end state that the verifier must always accept, or always reject. Save a sandbox as
        one in Explore or Solve, or keep a survivor.
      </EmptyState>
    );
  }
  return (
    <ul aria-label="Examples" style={{ margin: 0, padding: 0 }}>
      {task.examples.map((example) => (
        <ExampleRow key={example.name} task={task} example={example} />
      ))}
    </ul>
  );
}

function ExampleRow({ task, example }: { task: Task; example: Example }): ReactNode {
  const { name, label, note = name } = example;
  const { status, message } = resultOf(task, example);
  return (
    <Group
      component="li"
      aria-label={note}
      gap="xs"
      wrap="nowrap"
      py={5}
      pl="sm"
      pr={6}
      style={{ borderBottom: '1px solid var(--tw-border)' }}
    >
      <StatusIcon status={status} />
      <div style={{ flex: 1, minWidth: 0 }}>
        <Anchor
          component="button"
          c="inherit"
          display="block"
          maw="100%"
          truncate
          onClick={() => revealFile(fileOf(task, example))}
        >
          {note}
        </Anchor>
        <Text c="dimmed" size="xs" truncate title={message}>
          {message}
        </Text>
      </div>
      <SegmentedControl<Label>
        aria-label="Label"
        p={2}
        data={Label.options}
        value={label}
        onChange={(chosen) => relabel(task, example, chosen).catch(showError)}
      />
      <IconButton
        icon={IconTrash}
        label="Remove"
        onClick={() => removeExample(task, example).catch(showError)}
      />
    </Group>
  );
}

function resultOf(task: Task, example: Example): { status: GateStatus; message: string } {
  const valid = example.label === 'valid';
  const gate = task.report?.gates.find(({ name }) => name === (valid ? ACCEPTS_VALID : REJECTS_WRONG));
  if (!gate || !hasFreshReport(task))
    return { status: 'skipped', message: 'Not validated since the last edit.' };
  if (gate.status === 'skipped') return gate;
  const fault = gate.faults.find(({ place }) => place === `${EXAMPLES_FOLDER}/${example.name}`);
  if (fault) return { status: fault.kind === 'warning' ? 'warn' : 'fail', message: fault.message };
  return { status: 'pass', message: `${valid ? 'Accepted' : 'Rejected'}, as it should be.` };
}
