import { Button, Stack } from '@mantine/core';
import { IconFileAlert } from '@tabler/icons-react';
import type { ComponentType, ReactNode } from 'react';
import type { Stage, Task } from '#shared/task.ts';
import { AgentPanel } from '../agent/agent-panel.tsx';
import { showTaskList, useNavigation } from '../app/navigation.ts';
import { EvolveStage } from '../evolve/evolve-stage.tsx';
import { ExploreStage } from '../explore/explore-stage.tsx';
import { ExportStage } from '../export/export-stage.tsx';
import { Guide } from '../first-task/guide.tsx';
import { useIsGuided } from '../first-task/store.ts';
import { StateNotices } from '../move/state-notices.tsx';
import { ChangesRequested } from '../review/changes-requested.tsx';
import { SolveStage } from '../solve/solve-stage.tsx';
import { TrialsStage } from '../trials/trials-stage.tsx';
import { Boundary } from '../ui/boundary.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { Split } from '../ui/split.tsx';
import { VerifyStage } from '../verify/verify-stage.tsx';
import { useTasks } from './store.ts';
import { TaskHeader } from './task-header.tsx';
import { TaskProblems } from './task-problems.tsx';

const STAGES: Record<Stage, ComponentType<{ task: Task }>> = {
  explore: ExploreStage,
  evolve: EvolveStage,
  solve: SolveStage,
  verify: VerifyStage,
  trials: TrialsStage,
  export: ExportStage,
};

/** The open task: its header, the current stage, and the agent beside it. Each task mounts afresh. */
export function TaskView(): ReactNode {
  const { open: task, error } = useTasks();
  const { stage, agentShown } = useNavigation();
  const guided = useIsGuided();
  if (error) {
    return (
      <EmptyState
        icon={IconFileAlert}
        title="This task cannot be opened"
        actions={<Button onClick={showTaskList}>Show all tasks</Button>}
      >
        {error.message}
      </EmptyState>
    );
  }
  if (!task) return null;

  const CurrentStage = STAGES[stage];
  const agent = (
    <Stack component="aside" aria-label="Agent panel" gap={0} flex={1} mih={0} bg="var(--tw-chrome)">
      <Boundary>
        <AgentPanel task={task} stage={stage} />
      </Boundary>
    </Stack>
  );
  return (
    <>
      <TaskHeader task={task} />
      <TaskProblems task={task} />
      <StateNotices task={task} />
      <ChangesRequested task={task} />
      <Split
        id="agent"
        side="right"
        size={340}
        minSize={280}
        aside={agentShown ? agent : guided && <Guide task={task} />}
      >
        <Boundary key={stage}>
          <CurrentStage task={task} />
        </Boundary>
      </Split>
    </>
  );
}
