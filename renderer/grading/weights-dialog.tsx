import { Button, Group, NumberInput, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Checkpoints } from '#shared/grading.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { useQuery } from '../api/query.ts';
import { flush } from '../editor/unsaved.ts';
import { changeTask } from '../tasks/store.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { JobDialog } from '../ui/job-dialog.tsx';

export function WeightsDialog({ task, onClose }: { task: Task; onClose(): void }): ReactNode {
  const { data, error } = useQuery(async () => {
    await flush(task.id);
    return api.grading.weights({ task: task.id });
  }, [task.id]);
  const [typed, setTyped] = useState<Record<string, string | number>>({});
  const job = useJob();
  const fields = Object.entries({ ...data, ...typed });
  const weights = Object.fromEntries(fields.map(([name, value]) => [name, Number.parseFloat(String(value))]));
  const whole = Object.values(weights).reduce((sum, weight) => sum + Math.max(0, weight || 0), 0);
  const ready = !!data && Object.values(weights).every(Number.isFinite);
  const save = (chosen: Checkpoints | null): Promise<void> =>
    job.run(() => changeTask(() => api.grading.weigh({ task: task.id, weights: chosen })).then(onClose));
  const worth = (name: string): string => {
    const weight = weights[name] ?? 0;
    if (!whole || !weight) return '';
    const share = `${Math.round((100 * Math.abs(weight)) / whole)}%`;
    return weight < 0 ? `guard: costs ${share}` : `earns ${share}`;
  };

  return (
    <JobDialog
      title="Weigh the checks"
      job={job}
      action="Save"
      ready={ready}
      onSubmit={() => save(weights)}
      buttons={
        task.checkpoints && (
          <Button variant="default" onClick={() => save(null)}>
            Remove weights
          </Button>
        )
      }
      onClose={onClose}
    >
      <Text c="dimmed">
        Weights give a partial score beside the verdict. A guard has a negative weight: it earns nothing, and
        costs that much when it fails.
      </Text>
      {fields.map(([name, value]) => (
        <Group key={name} gap="sm" wrap="nowrap">
          <Text flex={1} truncate title={name}>
            {name}
          </Text>
          <Text c="dimmed" size="xs">
            {worth(name)}
          </Text>
          <NumberInput
            aria-label={name}
            w={80}
            min={-1000}
            max={1000}
            value={value}
            onChange={(weight) => setTyped({ ...typed, [name]: weight })}
          />
        </Group>
      ))}
      <ErrorAlert error={error} />
    </JobDialog>
  );
}
