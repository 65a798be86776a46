import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { TaskFileEditor } from '../editor/task-file-editor.tsx';
import { NextStep } from '../ui/next-step.tsx';
import { Pane } from '../ui/pane.tsx';
import { StageLayout } from '../ui/stage-layout.tsx';

export function SolveStage({ task }: { task: Task }): ReactNode {
  return (
    <StageLayout id="solve" nextStep={<NextStep onTo="verify">Solve the task.</NextStep>}>
      <Pane title="solution.yaml">
        <TaskFileEditor task={task} name="solution.yaml" />
      </Pane>
    </StageLayout>
  );
}
