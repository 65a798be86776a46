import { Alert, Anchor, Button, Checkbox, Group, List, NumberInput, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { count } from '#shared/format.ts';
import { describeRemoval, type Generated, type GeneratedTask } from '#shared/persona.ts';
import type { StateRef } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { showTask } from '../app/navigation.ts';
import { JobDialog } from '../ui/job-dialog.tsx';

const FIELDS = [
  { key: 'count', label: 'Tasks', min: 1, max: 100 },
  { key: 'changes', label: 'Changes in each', min: 1, max: 12 },
  { key: 'seed', label: 'Seed', min: 0, max: 2 ** 32 - 1 },
] as const;

export function GenerateDialog({
  state,
  onClose,
}: {
  state: Required<StateRef>;
  onClose(): void;
}): ReactNode {
  const [wanted, setWanted] = useState({ count: 3, changes: 3, seed: 1, plain: false });
  const [made, setMade] = useState<Generated>();
  const job = useJob();

  const generate = (): void =>
    void job
      .run(({ follow, signal }) => follow(api.persona.generate({ state, ...wanted }, { signal })))
      .then(setMade);

  return (
    <JobDialog
      title={
        made
          ? `Made ${count(made.tasks.length, 'draft')}`
          : `Generate tasks on ${state.name} v${state.version}`
      }
      size={made && 'xl'}
      job={job}
      long
      action="Generate"
      onSubmit={generate}
      onClose={onClose}
      outcome={made && <Outcome made={made} onClose={onClose} />}
    >
      <Text size="sm">Each is a draft with a solution that has been run, and a drafted verifier.</Text>
      <Group grow>
        {FIELDS.map(({ key, ...field }) => (
          <NumberInput
            key={key}
            {...field}
            allowDecimal={false}
            defaultValue={wanted[key]}
            onChange={(value) => setWanted({ ...wanted, [key]: Number(value) })}
          />
        ))}
      </Group>
      <Checkbox
        label="Word them from templates, even if a model is set"
        checked={wanted.plain}
        onChange={({ currentTarget }) => setWanted({ ...wanted, plain: currentTarget.checked })}
      />
    </JobDialog>
  );
}

function Outcome({ made, onClose }: { made: Generated; onClose(): void }): ReactNode {
  return (
    <Stack gap="md">
      {made.tasks.map((task) => (
        <Made key={task.id} task={task} />
      ))}
      {made.notes.map((note) => (
        <Alert key={note} color="yellow">
          {note}
        </Alert>
      ))}
      <Button autoFocus ml="auto" onClick={onClose}>
        Done
      </Button>
    </Stack>
  );
}

function Made({
  task: { id, instruction, solution, removed, warnings },
}: {
  task: GeneratedTask;
}): ReactNode {
  return (
    <Stack component="section" aria-label={id} gap={4}>
      <Group gap="xs">
        <Anchor component="button" size="sm" fw={600} onClick={() => showTask(id, 'evolve')}>
          {id}
        </Anchor>
        <Text size="xs" c="dimmed">
          {count(solution.length, 'call')}
        </Text>
      </Group>
      <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
        {instruction.trim()}
      </Text>
      <List size="xs" c="dimmed">
        {[...removed.map(describeRemoval), ...warnings].map((line) => (
          <List.Item key={line}>{line}</List.Item>
        ))}
      </List>
    </Stack>
  );
}
