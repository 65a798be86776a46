import { Alert, Button, Code, Group, List, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Location } from '#shared/environment.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { describePlan, type Published, type PublishPlan } from '#shared/publish.ts';
import type { StateRef } from '#shared/state.ts';
import { api } from '../api/client.ts';
import { useJob } from '../api/job.ts';
import { CopyIcon } from '../ui/copy-icon.tsx';
import { Dialog, DialogButtons } from '../ui/dialog.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Form } from '../ui/form.tsx';
import { JobButton, JobProgress } from '../ui/job.tsx';

interface PublishDialogProps {
  state: Required<StateRef>;
  location: Location;
  onClose(): void;
}

/** Enter only ever shows the plan. Creating takes a press of its own. */
export function PublishDialog({ state, location, onClose }: PublishDialogProps): ReactNode {
  const [to, setTo] = useState('');
  const [plan, setPlan] = useState<PublishPlan>();
  const [published, setPublished] = useState<Published>();
  const [isCutShort, setCutShort] = useState(false);
  const job = useJob();

  const show = (): Promise<void> =>
    job.run(async ({ follow, signal }) => {
      if (!to.trim()) throw new TaskwrightError('bad-input', 'Say where to publish it.');
      setPlan(await follow(api.state.planPublishing({ state, to }, { signal })));
    });

  async function publish(): Promise<void> {
    setCutShort(false);
    const done = await job.run(({ follow, signal }) => follow(api.state.publish({ state, to }, { signal })));
    setPublished(done);
    setCutShort(!done);
  }

  // Once it may be creating, the dialog stays to say what exists.
  function cancel(): void {
    job.stop();
    if (!(job.running && plan)) onClose();
  }

  return (
    <Dialog title={`Publish ${state.name} v${state.version}`} onClose={cancel}>
      {published ? (
        <Outcome published={published} onClose={onClose} />
      ) : (
        <Form onSubmit={show}>
          <TextInput
            data-autofocus
            label={`Into the ${location.label.toLowerCase()}`}
            description={location.description}
            placeholder={location.example}
            spellCheck={false}
            disabled={job.running}
            value={to}
            onChange={(event) => {
              setTo(event.currentTarget.value);
              setPlan(undefined);
              setCutShort(false);
            }}
          />
          {plan && <Plan plan={plan} />}
          <JobProgress job={job} />
          <ErrorAlert error={job.error} />
          {plan && isCutShort && !job.error && (
            <Alert color="yellow">
              Stopped. A part of "{plan.title}" may be at the end of "{plan.into}". Delete it there before you
              publish again.
            </Alert>
          )}
          <DialogButtons onCancel={cancel}>
            <JobButton key={plan ? 'publish' : 'show'} job={job} onStart={plan ? publish : show}>
              {plan ? 'Publish' : 'Show what it creates'}
            </JobButton>
          </DialogButtons>
        </Form>
      )}
    </Dialog>
  );
}

function Plan({ plan }: { plan: PublishPlan }): ReactNode {
  return (
    <>
      <Text>{describePlan(plan)}</Text>
      <Code block mah={160} tabIndex={0} aria-label="What it creates">
        {plan.outline.join('\n')}
      </Code>
      {plan.omissions.length > 0 && (
        <Alert color="yellow" title="The API cannot create all of it">
          <List size="sm" mah={120} style={{ overflowY: 'auto' }}>
            {plan.omissions.map((omission) => (
              <List.Item key={omission}>{omission}</List.Item>
            ))}
          </List>
        </Alert>
      )}
    </>
  );
}

function Outcome({
  published: { title, into, url },
  onClose,
}: {
  published: Published;
  onClose(): void;
}): ReactNode {
  return (
    <Form onSubmit={onClose}>
      <Text role="status">
        "{title}" is now at the end of "{into}".
      </Text>
      <Group gap={6} wrap="nowrap">
        <Text ff="monospace" size="xs" truncate>
          {url}
        </Text>
        <CopyIcon text={url} what="the address" />
      </Group>
      <Group justify="flex-end">
        <Button autoFocus type="submit">
          Done
        </Button>
      </Group>
    </Form>
  );
}
