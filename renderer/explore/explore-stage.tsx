import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { AskAgentButton } from '../agent/ask-agent.tsx';
import { useCommand } from '../app/commands.ts';
import { runConsole } from '../console/store.ts';
import { SandboxPanels, showPanel } from '../sandbox/panels.tsx';
import { SandboxTree } from '../sandbox/sandbox-tree.tsx';
import { SandboxViewer } from '../sandbox/sandbox-viewer.tsx';
import { WithSandbox } from '../sandbox/with-sandbox.tsx';
import { NextStep } from '../ui/next-step.tsx';
import { StageLayout } from '../ui/stage-layout.tsx';

export function ExploreStage({ task }: { task: Task }): ReactNode {
  useCommand('run', () => {
    showPanel('console');
    runConsole();
  });
  return (
    <WithSandbox task={task}>
      {(tree) => (
        <StageLayout
          id="explore"
          nextStep={
            <NextStep
              onTo="evolve"
              actions={<AskAgentButton action="explore">Explore with the agent</AskAgentButton>}
            >
              Look through the state for work worth asking for, then write the instruction.
            </NextStep>
          }
          sidebar={<SandboxTree tree={tree} />}
          bottom={<SandboxPanels task={task} tree={tree} />}
        >
          <SandboxViewer tree={tree} />
        </StageLayout>
      )}
    </WithSandbox>
  );
}
