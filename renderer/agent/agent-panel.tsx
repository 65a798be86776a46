import { Button, Text } from '@mantine/core';
import { IconEraser, IconSparkles } from '@tabler/icons-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Stage, Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { showView } from '../app/navigation.ts';
import { requestOf, usePlan } from '../evolve/store.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { ConfirmDialog } from '../ui/job-dialog.tsx';
import { Pane } from '../ui/pane.tsx';
import { suggestionsFor } from './actions.ts';
import classes from './agent.module.css';
import { Composer } from './composer.tsx';
import { useChat, useModel, useProposals } from './store.ts';
import { entriesOf, Timeline } from './timeline.tsx';
import { UsageNote } from './usage-note.tsx';

const HOW_TO_CONNECT = 'Name a model in Settings, on any OpenAI-compatible endpoint, hosted or local.';

export function AgentPanel({ task, stage }: { task: Task; stage: Stage }): ReactNode {
  const chat = useChat(task.id);
  const proposals = useProposals(task.id);
  const model = useModel();
  const plan = usePlan(task);
  const [clearing, setClearing] = useState(false);
  const messages = chat?.messages;
  const entries = useMemo(() => entriesOf(messages ?? [], proposals ?? []), [messages, proposals]);
  if (!chat || model === undefined) return <Pane title="Agent">{null}</Pane>;

  const suggestions = suggestionsFor(task, stage).map((action) =>
    action === 'evolve' ? requestOf(plan) : { action },
  );
  const openSettings = <Button onClick={() => showView('settings')}>Open Settings</Button>;
  const actions = chat.messages.length > 0 && (
    <>
      <UsageNote usage={chat.usage} />
      <IconButton icon={IconEraser} label="Clear the chat" onClick={() => setClearing(true)} />
    </>
  );
  return (
    <Pane title="Agent" note={model} actions={actions}>
      {entries.length > 0 ? (
        <Timeline task={task} chat={chat} entries={entries} />
      ) : model ? (
        <EmptyState icon={IconSparkles} title="Write this task together">
          The agent works in your sandbox, and proposes changes. The task changes only when you accept one.
        </EmptyState>
      ) : (
        <EmptyState icon={IconSparkles} title="Connect a model" actions={openSettings}>
          {HOW_TO_CONNECT} Without one, every stage still works by hand.
        </EmptyState>
      )}
      {model ? (
        <Composer task={task.id} working={Boolean(chat.activity)} suggestions={suggestions} />
      ) : (
        entries.length > 0 && (
          <div className={classes.footer}>
            <Text c="dimmed">{HOW_TO_CONNECT}</Text>
            {openSettings}
          </div>
        )
      )}
      {clearing && (
        <ConfirmDialog
          title="Clear the chat?"
          action="Clear"
          onConfirm={() => api.agent.clear({ task: task.id })}
          onClose={() => setClearing(false)}
        >
          <Text>The agent forgets all that was said. The task and the pending proposals stay.</Text>
        </ConfirmDialog>
      )}
    </Pane>
  );
}
