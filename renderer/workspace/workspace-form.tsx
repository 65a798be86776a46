import { Checkbox, Radio, SimpleGrid, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useJob } from '../api/job.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Form } from '../ui/form.tsx';
import { PathField } from '../ui/path-field.tsx';
import { createWorkspace, useWorkspaces } from './store.ts';
import classes from './welcome.module.css';

const KINDS = [
  {
    value: 'starter',
    label: 'Starter workspace',
    about: 'A messy folder and finished tasks on it, to learn from.',
  },
  {
    value: 'empty',
    label: 'Empty workspace',
    about: 'Capture a state of your own, and write its first task.',
  },
];

interface WorkspaceFormProps {
  /** The form's buttons, one of which submits it. `create` does too, and says whether it worked. */
  buttons(creating: boolean, create: () => Promise<boolean>): ReactNode;
  onCreated?(): void;
}

export function WorkspaceForm({ buttons, onCreated }: WorkspaceFormProps): ReactNode {
  const [kind, setKind] = useState('starter');
  const [path, setPath] = useState(useWorkspaces.getState()?.suggestedPath ?? '');
  const [ci, setCi] = useState(false);
  const job = useJob();
  const create = async (): Promise<boolean> =>
    !!(await job.run(async () => {
      await createWorkspace(path.trim(), { starter: kind === 'starter', ci });
      onCreated?.();
      return true;
    }));
  return (
    <Form onSubmit={create}>
      <Radio.Group aria-label="Start with" value={kind} onChange={setKind}>
        <SimpleGrid cols={2} spacing="xs">
          {KINDS.map(({ value, label, about }) => (
            <Radio.Card key={value} value={value} className={classes.kind}>
              <Radio.Indicator size="xs" mt={2} />
              <div>
                <Text fw={600}>{label}</Text>
                <Text c="dimmed" size="xs">
                  {about}
                </Text>
              </div>
            </Radio.Card>
          ))}
        </SimpleGrid>
      </Radio.Group>
      <PathField
        label="Folder"
        description="States and tasks are kept here as plain files, ready for git."
        required
        withAsterisk={false}
        value={path}
        onChange={setPath}
      />
      <Checkbox
        label="Add a GitHub Actions workflow that validates every task"
        checked={ci}
        onChange={(event) => setCi(event.currentTarget.checked)}
      />
      <ErrorAlert error={job.error} />
      {buttons(job.running, create)}
    </Form>
  );
}
