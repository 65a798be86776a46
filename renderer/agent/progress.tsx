import { Button, Group, Loader, Text } from '@mantine/core';
import { useInterval } from '@mantine/hooks';
import { IconClockPause } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { Chat, Halt, Wait } from '#shared/chat.ts';
import { showError } from '../api/errors.ts';
import { showView } from '../app/navigation.ts';
import { Markdown } from '../ui/markdown.tsx';
import classes from './agent.module.css';
import { resume } from './store.ts';

interface ActivityProps {
  activity: NonNullable<Chat['activity']>;
  /** A call's card shows that the agent is at work. */
  calling: boolean;
}

/** The reply as it streams, or what the agent waits for. */
export function Activity({ activity: { text, wait }, calling }: ActivityProps): ReactNode {
  if (wait) return <WaitNotice key={wait.until} wait={wait} />;
  return (
    <>
      {text.trim() && <Markdown>{text}</Markdown>}
      {!calling && (
        <Loader role="status" aria-label="The agent is working" type="dots" size={20} color="gray" />
      )}
    </>
  );
}

function WaitNotice({ wait: { reason, until } }: { wait: Wait }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 250, { autoInvoke: true });
  const seconds = Math.ceil(((until ?? now) - now) / 1000);
  return (
    <div role="status" className={classes.notice} data-kind="waiting">
      <IconClockPause size={16} />
      <Text>
        {reason} {until !== undefined && `Trying again${seconds > 0 ? ` in ${seconds} s.` : '…'}`}
      </Text>
    </div>
  );
}

export function HaltNotice({ task, halt: { kind, message } }: { task: string; halt: Halt }): ReactNode {
  const paused = kind === 'paused';
  return (
    <div
      role={paused ? 'status' : 'alert'}
      className={classes.notice}
      data-kind={paused ? 'paused' : 'failed'}
    >
      <Text>{message}</Text>
      <Group gap={6}>
        <Button variant="default" size="compact-xs" h={24} onClick={() => resume(task).catch(showError)}>
          {paused ? 'Continue' : 'Retry'}
        </Button>
        {kind === 'misconfigured' && (
          <Button variant="default" size="compact-xs" h={24} onClick={() => showView('settings')}>
            Open Settings
          </Button>
        )}
      </Group>
    </div>
  );
}
