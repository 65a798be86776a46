import { Button } from '@mantine/core';
import { IconSparkles } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ActionRequest } from '#shared/chat.ts';
import { showError } from '../api/errors.ts';
import { showAgent, useNavigation } from '../app/navigation.ts';
import { labelOf } from './actions.ts';
import { ask } from './store.ts';

/** Starts an action on the open task. With no model, it shows the panel and says how to connect one. */
export function startAction(request: ActionRequest): void {
  const { taskId } = useNavigation.getState();
  showAgent();
  if (taskId !== null) ask(taskId, request).catch(showError);
}

export function AskAgentButton({
  children,
  ...request
}: ActionRequest & { children?: ReactNode }): ReactNode {
  return (
    <Button variant="default" leftSection={<IconSparkles size={14} />} onClick={() => startAction(request)}>
      {children ?? labelOf(request)}
    </Button>
  );
}
