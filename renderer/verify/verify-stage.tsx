import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { TaskFileEditor } from '../editor/task-file-editor.tsx';
import { NextStep } from '../ui/next-step.tsx';
import { Pane } from '../ui/pane.tsx';
import { StageLayout } from '../ui/stage-layout.tsx';

export function VerifyStage({ task }: { task: Task }): ReactNode {
  return (
    <StageLayout id="verify" nextStep={<NextStep onTo="export">Write the verifier.</NextStep>}>
      <Pane title="verify.py">
        <TaskFileEditor task={task} name="verify.py" />
      </Pane>
    </StageLayout>
  );
}
