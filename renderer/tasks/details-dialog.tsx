import {
  Anchor,
  Button,
  Group,
  Input,
  SegmentedControl,
  SimpleGrid,
  TagsInput,
  Text,
  TextInput,
} from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { StateRef } from '#shared/state.ts';
import { Difficulty, type Task, type TaskDetails } from '#shared/task.ts';
import { useJob } from '../api/job.ts';
import { openDialog, showTaskList } from '../app/navigation.ts';
import { flush } from '../editor/unsaved.ts';
import { deleteTasks } from '../trash/actions.ts';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Form } from '../ui/form.tsx';
import { StateField } from './state-field.tsx';
import { updateTask } from './store.ts';

export function DetailsDialog({ task, onClose }: { task: Task; onClose(): void }): ReactNode {
  // Only what the expert touches is sent, so an outside edit to another field survives.
  const [changes, setChanges] = useState<Partial<TaskDetails>>({});
  const [chosen, setChosen] = useState<StateRef>();
  const job = useJob();
  const details = { ...task, ...changes };
  const change = (more: Partial<TaskDetails>): void => setChanges((before) => ({ ...before, ...more }));
  const moved =
    chosen?.name === task.state?.name && chosen?.version === task.state?.version ? undefined : chosen;

  function save(): void {
    if (!details.title.trim() || !details.category.trim()) return;
    void job.run(async () => {
      await flush(task.id);
      await updateTask({
        id: task.id,
        details: changes,
        ...(moved && { state: moved, reason: `Moved to ${moved.name} v${moved.version}` }),
      });
      onClose();
    });
  }

  const preview = (state: StateRef): void =>
    void job.run(async () => {
      await updateTask({ id: task.id, details: changes });
      openDialog({ name: 'move-tasks', state, tasks: [task.id] });
    });

  const remove = (): void =>
    void job.run(async () => {
      await flush(task.id);
      await deleteTasks([task.id]);
      onClose();
      showTaskList();
    });

  const textField = (label: string, name: 'title' | 'category' | 'author'): ReactNode => (
    <TextInput
      label={label}
      data-autofocus={name === 'title' || undefined}
      error={name !== 'author' && !details[name].trim() && `A task needs a ${name}.`}
      value={details[name]}
      onChange={(event) => change({ [name]: event.currentTarget.value })}
    />
  );

  return (
    <Dialog title="Task details" onClose={onClose}>
      <Form onSubmit={save}>
        {textField('Title', 'title')}
        <SimpleGrid cols={2} spacing="sm">
          {textField('Category', 'category')}
          {textField('Author', 'author')}
        </SimpleGrid>
        <TagsInput
          label="Tags"
          placeholder="Add a tag"
          value={details.tags}
          onChange={(tags) => change({ tags })}
        />
        <Input.Wrapper label="Difficulty" labelElement="div">
          <SegmentedControl<Difficulty>
            aria-label="Difficulty"
            fullWidth
            tt="capitalize"
            data={Difficulty.options}
            value={details.difficulty}
            onChange={(difficulty) => change({ difficulty })}
          />
        </Input.Wrapper>
        <StateField value={chosen ?? task.state} onChange={setChosen} />
        {moved && task.state && (
          <Text size="xs" c="yellow">
            The solution and the verifier were written for {task.state.name} v{task.state.version}. Saving
            refreshes neither, and marks the answer as possibly stale.{' '}
            <Anchor component="button" type="button" inherit onClick={() => preview(moved)}>
              Preview a full move instead
            </Anchor>
          </Text>
        )}
        <ErrorAlert error={job.error} />
        <Group justify="space-between" align="flex-end">
          <Button variant="subtle" color="red" onClick={remove}>
            Delete the task
          </Button>
          <DialogButtons onCancel={onClose}>
            <Button type="submit" loading={job.running}>
              Save
            </Button>
          </DialogButtons>
        </Group>
      </Form>
    </Dialog>
  );
}
