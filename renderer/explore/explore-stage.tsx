import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { useCommand } from '../app/commands.ts';
import { runShownConsole } from '../sandbox/panels.tsx';
import { SandboxTree } from '../sandbox/sandbox-tree.tsx';
import { SandboxViewer } from '../sandbox/sandbox-viewer.tsx';
import { WithSandbox } from '../sandbox/with-sandbox.tsx';
import { NextStep } from '../ui/next-step.tsx';
import { StageLayout } from '../ui/stage-layout.tsx';
import { ExploreForm } from './explore-form.tsx';
import { ExplorePanels } from './explore-panels.tsx';

export function ExploreStage({ task }: { task: Task }): ReactNode {
  useCommand('run', runShownConsole);
  return (
    <WithSandbox task={task}>
      {(tree) => (
        <StageLayout
          id="explore"
          nextStep={
            <NextStep onTo="evolve" actions={<ExploreForm />}>
              Look through the state and its profile for work worth asking for.
            </NextStep>
          }
          sidebar={<SandboxTree tree={tree} />}
          bottom={task.state && <ExplorePanels task={task} state={task.state} tree={tree} />}
        >
          <SandboxViewer tree={tree} />
        </StageLayout>
      )}
    </WithSandbox>
  );
}
