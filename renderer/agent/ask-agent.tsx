import { Button } from '@mantine/core';
import { IconSparkles } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Action } from '#shared/chat.ts';
import { showError } from '../api/errors.ts';
import { showAgent, useNavigation } from '../app/navigation.ts';
import { ask } from './store.ts';

/** Starts an action on the open task. With no model, it shows the panel and says how to connect one. */
export function AskAgentButton({ action, children }: { action: Action; children: ReactNode }): ReactNode {
  const task = useNavigation(({ taskId }) => taskId);

  function start(): void {
    showAgent();
    if (task !== null) ask(task, { action }).catch(showError);
  }

  return (
    <Button variant="default" leftSection={<IconSparkles size={14} />} onClick={start}>
      {children}
    </Button>
  );
}
