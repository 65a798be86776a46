import { Anchor, Button, Group, SegmentedControl, Text } from '@mantine/core';
import { IconFlask, IconTrash } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { type Example, Label } from '#shared/example.ts';
import type { GateResult } from '#shared/report.ts';
import { EXAMPLES_FOLDER, type Task } from '#shared/task.ts';
import { showError } from '../api/errors.ts';
import { showStage } from '../app/navigation.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { ACCEPTS_VALID, REJECTS_WRONG } from '../validation/faults.ts';
import { useFreshness } from '../validation/rerun.ts';
import { StatusIcon } from '../validation/status-icon.tsx';
import { revealFile } from '../verify/reveal.ts';
import { fileOf, relabel, removeExample } from './examples.ts';

/** The verifier's regression tests, each with what the latest validation made of it. */
export function ExamplesPanel({ task }: { task: Task }): ReactNode {
  if (task.examples.length === 0) {
    const explore = (
      <Button variant="default" onClick={() => showStage('explore')}>
        Open the sandbox
      </Button>
    );
    return (
      <EmptyState icon={IconFlask} title="No examples yet" actions={explore}>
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
  const { name, label, note = name, statements } = example;
  const { status, message } = useResult(task, example);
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
        {statements && (
          <Text ff="monospace" size="xs" truncate title={statements.join('\n')}>
            {statements.join(' ')}
          </Text>
        )}
        <Text c="dimmed" size="xs" lineClamp={3} title={message}>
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

type Result = Pick<GateResult, 'status' | 'message'>;

const UNKNOWN: Result = { status: 'skipped', message: 'Not validated since the last edit.' };

/** While the next report is made, an example that has not changed keeps its result, so that nothing blinks. */
function useResult(task: Task, example: Example): Result {
  const { state } = useFreshness(task);
  const hash = task.files[fileOf(task, example)]?.hash;
  const [judged, setJudged] = useState<string>();
  if (state === 'fresh' && judged !== hash) setJudged(hash);
  return state !== 'stale' && judged === hash ? resultOf(task, example) : UNKNOWN;
}

function resultOf(task: Task, example: Example): Result {
  const valid = example.label === 'valid';
  const gate = task.report?.gates.find(({ name }) => name === (valid ? ACCEPTS_VALID : REJECTS_WRONG));
  if (!gate) return UNKNOWN;
  if (gate.status === 'skipped') return gate;
  const fault = gate.faults.find(({ place }) => place === `${EXAMPLES_FOLDER}/${example.name}`);
  if (fault)
    return {
      status: fault.kind === 'warning' ? 'warn' : 'fail',
      message: [fault.message, ...fault.evidence].join(' '),
    };
  return { status: 'pass', message: `${valid ? 'Accepted' : 'Rejected'}, as it should be.` };
}
