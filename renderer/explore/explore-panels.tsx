import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Note } from '#shared/profile.ts';
import type { StatePin } from '#shared/state.ts';
import { INSTRUCTION_FILE, type Task } from '#shared/task.ts';
import { AskAgentButton } from '../agent/ask-agent.tsx';
import { showStage } from '../app/navigation.ts';
import { editFile, useFileText } from '../editor/unsaved.ts';
import { instructionFrom, NewTaskFromIdea } from '../profile/ideas.tsx';
import { useProfileTabs } from '../profile/tabs.tsx';
import { SandboxPanels } from '../sandbox/panels.tsx';
import type { Tree } from '../tree/store.ts';

/** The sandbox's panels, and those of the state's profile and notes. */
export function ExplorePanels({ task, state, tree }: { task: Task; state: StatePin; tree: Tree }): ReactNode {
  const written = useFileText(task, INSTRUCTION_FILE).trim() !== '';
  const tabs = useProfileTabs(state, tree, (idea) =>
    written ? <NewTaskFromIdea state={state} idea={idea} /> : <StartInstruction task={task} idea={idea} />,
  );
  return <SandboxPanels task={task} tree={tree} more={tabs} />;
}

function StartInstruction({ task, idea }: { task: Task; idea: Note }): ReactNode {
  // By its id: its text is untrusted, and must not reach the agent as the expert's own words.
  const topic = `the idea ${idea.id}`;

  function byHand(): void {
    editFile(task, INSTRUCTION_FILE, instructionFrom(idea));
    showStage('evolve');
  }

  return (
    <>
      <Button variant="default" onClick={byHand}>
        Start the instruction from it
      </Button>
      <AskAgentButton action="first-instruction" topic={topic}>
        Have the agent write it
      </AskAgentButton>
    </>
  );
}
