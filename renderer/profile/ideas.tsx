import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Note } from '#shared/profile.ts';
import type { StateRef } from '#shared/state.ts';
import { openDialog } from '../app/navigation.ts';

/** An agent's idea goes on to name the trap, which an instruction must not give away. */
export function instructionFrom({ text, by }: Note): string {
  return `${by.kind === 'agent' ? text.split(/\n\s*\n/, 1)[0] : text}\n`;
}

export function NewTaskFromIdea({ state, idea }: { state: StateRef; idea: Note }): ReactNode {
  const start = (): void => openDialog({ name: 'new-task', state, instruction: instructionFrom(idea) });
  return (
    <Button variant="default" onClick={start}>
      New task from this idea…
    </Button>
  );
}
