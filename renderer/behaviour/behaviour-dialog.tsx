import {
  Autocomplete,
  Button,
  Checkbox,
  Group,
  SegmentedControl,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core';
import { type ChangeEvent, type ReactNode, useState } from 'react';
import type { Behaviour, Gave } from '#shared/behaviour.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Form } from '../ui/form.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';
import { behaviourOf, type Entries, entriesOf } from './entries.ts';
import { GaveView } from './gave-view.tsx';
import { addBehaviour } from './store.ts';

const KINDS: Record<Behaviour['kind'], { label: string; hint: string }> = {
  statement: {
    label: 'Statement',
    hint: "Its rows, its error and its changes must be the same after a solver's work. It is rolled back.",
  },
  tuning: {
    label: 'Tuning check',
    hint: 'The query must give the rows that it gave at first, at a lower estimated cost.',
  },
  reference: {
    label: 'Reference query',
    hint: 'It is run at grading time, and gives the rows that a table must have.',
  },
};
const CODE = { input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: 12 } };

/** What a dialog starts from. With an id, it takes the place of that behaviour. */
export interface Opened {
  behaviour: Behaviour;
  id?: string;
  gave?: Gave;
}

interface BehaviourDialogProps {
  task: Task;
  opened: Opened;
  roles: string[];
  onClose(): void;
}

export function BehaviourDialog({ task, opened, roles, onClose }: BehaviourDialogProps): ReactNode {
  const [entries, setEntries] = useState(() => entriesOf(opened.behaviour));
  const [gave, setGave] = useState(opened.gave);
  const [problem, setProblem] = useState<string>();
  const [trying, saving] = [useJob(), useJob()];
  const { kind } = entries;

  function change(changed: Partial<Entries>): void {
    setEntries({ ...entries, ...changed });
    setGave(undefined);
    setProblem(undefined);
    trying.stop();
    for (const job of [trying, saving]) job.clearError();
  }

  function withBehaviour(work: (behaviour: Behaviour) => unknown): void {
    const behaviour = behaviourOf(entries);
    if (typeof behaviour === 'string') setProblem(behaviour);
    else work(behaviour);
  }

  const run = (behaviour: Behaviour): unknown =>
    trying.run(({ follow, signal }) =>
      follow(api.behaviour.try({ task: task.id, behaviour }, { signal })).then(setGave),
    );
  const save = (behaviour: Behaviour): unknown =>
    saving.run((context) => addBehaviour(task, { behaviour, replaces: opened.id }, context).then(onClose));
  const field = (name: Exclude<keyof Entries, 'kind' | 'ordered' | 'lenient'>): object => ({
    value: entries[name],
    spellCheck: false,
    onChange: (event: ChangeEvent<HTMLInputElement>) => change({ [name]: event.currentTarget.value }),
  });
  const flag = (name: 'ordered' | 'lenient'): object => ({
    checked: entries[name],
    onChange: (event: ChangeEvent<HTMLInputElement>) => change({ [name]: event.currentTarget.checked }),
  });

  function cancel(): void {
    trying.stop();
    saving.stop();
    onClose();
  }

  return (
    <Dialog title="Behaviour" size="lg" onClose={cancel}>
      <Form onSubmit={() => withBehaviour(save)}>
        <Group wrap="nowrap" gap="sm">
          <SegmentedControl
            size="xs"
            flex="none"
            aria-label="Kind"
            value={kind}
            data={Object.entries(KINDS).map(([value, { label }]) => ({ value, label }))}
            onChange={(chosen) => change({ kind: chosen as Behaviour['kind'] })}
          />
          <Text size="xs" c="dimmed">
            {KINDS[kind].hint}
          </Text>
        </Group>
        <Textarea label="SQL" rows={3} styles={CODE} data-autofocus {...field('sql')} />
        <Group grow preventGrowOverflow={false} wrap="nowrap" align="start">
          {kind === 'reference' ? (
            <TextInput label="Table or view" {...field('table')} />
          ) : (
            <TextInput label="Name of the check" placeholder="Optional" {...field('name')} />
          )}
          {kind === 'statement' && (
            <>
              <Autocomplete
                label="As role"
                placeholder="The superuser"
                data={roles}
                value={entries.role}
                onChange={(role) => change({ role })}
              />
              <TextInput label="Views to watch" placeholder="Optional" {...field('watch')} />
            </>
          )}
        </Group>
        {kind === 'tuning' && (
          <Textarea
            label="The query at first"
            placeholder="Only if it was another"
            rows={2}
            styles={CODE}
            {...field('was')}
          />
        )}
        {kind === 'statement' && (
          <>
            <Group grow align="start">
              <Textarea
                label="Settings"
                placeholder="app.tenant = 1"
                rows={2}
                styles={CODE}
                {...field('settings')}
              />
              <Textarea label="Set-up, as the superuser" rows={2} styles={CODE} {...field('setup')} />
            </Group>
            <Group>
              <Checkbox label="Rows in this order" {...flag('ordered')} />
              <Checkbox label="Any error will do for an error" {...flag('lenient')} />
            </Group>
          </>
        )}
        {gave && <GaveView gave={gave} />}
        <JobProgress job={saving.running ? saving : trying} />
        <ErrorAlert error={problem ? { message: problem } : (saving.error ?? trying.error)} />
        <DialogButtons onCancel={cancel}>
          <JobButton job={trying} variant="default" onStart={() => withBehaviour(run)}>
            Try
          </JobButton>
          <Button type="submit" loading={saving.running}>
            Keep
          </Button>
        </DialogButtons>
      </Form>
    </Dialog>
  );
}
