import { IconArrowLeft, IconEyeCheck, IconLayoutSidebarRight, IconPencil } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Task } from '#shared/task.ts';
import { WaitingProposals } from '../agent/waiting-proposals.tsx';
import { shortcutOf, useCommand } from '../app/commands.ts';
import {
  openDialog,
  showAgent,
  showReview,
  showStage,
  showTaskList,
  useNavigation,
} from '../app/navigation.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { useReruns } from '../validation/rerun.ts';
import { validate } from '../validation/store.ts';
import { StageTabs } from './stage-tabs.tsx';
import { StatusBadge } from './status-badge.tsx';
import classes from './task-header.module.css';

export function TaskHeader({ task }: { task: Task }): ReactNode {
  const agentShown = useNavigation((navigation) => navigation.agentShown);
  const toggleAgent = (): void => showAgent(!agentShown);
  useReruns(task);
  useCommand('toggle-agent', toggleAgent);
  useCommand('task-details', () => openDialog({ name: 'task-details' }));
  useCommand('review-task', () => showReview(task.id));
  // A stage that shows the gates itself takes this command over.
  useCommand('validate', () => {
    showStage('export');
    void validate(task);
  });
  return (
    <header className={classes.header}>
      <div className={classes.start}>
        <IconButton icon={IconArrowLeft} label="All tasks" onClick={showTaskList} />
        <h1 className={classes.title} title={task.id}>
          {task.title}
        </h1>
        <IconButton
          icon={IconPencil}
          label="Task details"
          onClick={() => openDialog({ name: 'task-details' })}
        />
      </div>
      <StageTabs />
      <div className={classes.end}>
        {!agentShown && <WaitingProposals task={task.id} />}
        <StatusBadge task={task} />
        <IconButton icon={IconEyeCheck} label="Open the review page" onClick={() => showReview(task.id)} />
        <IconButton
          icon={IconLayoutSidebarRight}
          label="Agent panel"
          shortcut={shortcutOf('toggle-agent')}
          pressed={agentShown}
          onClick={toggleAgent}
        />
      </div>
    </header>
  );
}
