import { Button, Group, TextInput } from '@mantine/core';
import { IconSparkles } from '@tabler/icons-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { startAction } from '../agent/ask-agent.tsx';
import { showPanel } from '../sandbox/panels.tsx';

/** Sets the agent exploring, on a topic if one is given, and shows where its notes will arrive. */
export function ExploreForm(): ReactNode {
  const [topic, setTopic] = useState('');

  function explore(event: FormEvent): void {
    event.preventDefault();
    showPanel('notes');
    startAction({ action: 'explore', topic: topic.trim() || undefined });
  }

  return (
    <Group component="form" gap={6} wrap="nowrap" flex="none" onSubmit={explore}>
      <TextInput
        aria-label="Topic to explore"
        placeholder="Topic (optional)"
        w={140}
        maxLength={200}
        value={topic}
        onChange={(event) => setTopic(event.target.value)}
      />
      <Button type="submit" variant="default" leftSection={<IconSparkles size={14} />}>
        Explore with the agent
      </Button>
    </Group>
  );
}
