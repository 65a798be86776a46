import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { TaskFileEditor } from '../editor/task-file-editor.tsx';
import { NextStep } from '../ui/next-step.tsx';
import { Pane } from '../ui/pane.tsx';
import { StageLayout } from '../ui/stage-layout.tsx';

export function EvolveStage({ task }: { task: Task }): ReactNode {
  return (
    <StageLayout id="evolve" nextStep={<NextStep onTo="solve">Write the instruction.</NextStep>}>
      <Pane title="description.md">
        <TaskFileEditor task={task} name="description.md" />
      </Pane>
    </StageLayout>
  );
}
