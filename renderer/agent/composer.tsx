import { Button, Group, Textarea } from '@mantine/core';
import { useSessionStorage } from '@mantine/hooks';
import { IconArrowUp, IconPlayerStopFilled, IconSparkles } from '@tabler/icons-react';
import type { KeyboardEvent, ReactNode } from 'react';
import type { ActionRequest } from '#shared/chat.ts';
import { api } from '../api/client.ts';
import { showError } from '../api/errors.ts';
import { useJob } from '../api/job.ts';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { labelOf } from './actions.ts';
import classes from './agent.module.css';
import { ask } from './store.ts';

interface ComposerProps {
  task: string;
  working: boolean;
  suggestions: ActionRequest[];
}

export function Composer({ task, working, suggestions }: ComposerProps): ReactNode {
  // What was typed outlives a trip to Settings, and a reload.
  const [text, setText] = useSessionStorage({
    key: `taskwright.message.${task}`,
    defaultValue: '',
    getInitialValueInEffect: false,
  });
  const sending = useJob();
  const stop = (): void => void api.agent.stop({ task }).catch(showError);

  function send(): void {
    if (working || !text.trim()) return;
    void sending.run(async () => {
      await ask(task, text);
      setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    // In an input method, Enter and Escape choose and drop a word.
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape' && working) stop();
    if (event.key === 'Enter' && !event.shiftKey) {
      event.preventDefault();
      send();
    }
  }

  return (
    <div className={classes.footer}>
      <ErrorAlert error={sending.error} onClose={sending.clearError} />
      {!working && suggestions.length > 0 && (
        <Group role="group" aria-label="Suggestions" gap={6}>
          {suggestions.map((request) => (
            <Button
              key={request.action}
              variant="default"
              size="compact-xs"
              radius="xl"
              h={24}
              leftSection={<IconSparkles size={12} />}
              onClick={() => sending.run(() => ask(task, request))}
            >
              {labelOf(request)}
            </Button>
          ))}
        </Group>
      )}
      <Textarea
        aria-label="Message to the agent"
        placeholder="Ask the agent"
        autosize
        minRows={2}
        maxRows={10}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
        classNames={{ section: classes.send }}
        rightSectionWidth={38}
        rightSectionPointerEvents="all"
        rightSection={
          working ? (
            <IconButton
              icon={IconPlayerStopFilled}
              label="Stop the agent"
              shortcut="Esc"
              variant="default"
              onClick={stop}
            />
          ) : (
            <IconButton
              icon={IconArrowUp}
              label="Send"
              shortcut="Enter"
              variant="filled"
              color="blue"
              disabled={!text.trim()}
              onClick={send}
            />
          )
        }
      />
    </div>
  );
}
