import type { ReactNode } from 'react';
import { UnsavedNotices } from '../editor/unsaved-notices.tsx';
import { CaptureDialog } from '../states/capture-dialog.tsx';
import { StatesView } from '../states/states-view.tsx';
import { TaskList } from '../tasks/task-list.tsx';
import { TaskView } from '../tasks/task-view.tsx';
import { Boundary } from '../ui/boundary.tsx';
import { useWorkspaces } from '../workspace/store.ts';
import { useCommand } from './commands.ts';
import { closeDialog, openDialog, showView, useNavigation } from './navigation.ts';
import { Rail } from './rail.tsx';
import { StatusBar } from './status-bar.tsx';
import classes from './studio.module.css';

/** The window: the rail, the view that it chooses, and the status bar. */
export function Studio(): ReactNode {
  const workspace = useWorkspaces((workspaces) => workspaces?.workspace);
  const { view, taskId, dialog } = useNavigation();
  useCommand('settings', () => showView('settings'));
  useCommand('capture-state', () => openDialog({ name: 'capture-state' }));
  if (!workspace) return null;
  return (
    <div key={workspace.path} className={classes.studio}>
      <Rail />
      <main className={classes.view}>
        <UnsavedNotices />
        <Boundary key={`${view}:${taskId}`}>
          {view === 'tasks' && (taskId === null ? <TaskList /> : <TaskView />)}
          {view === 'states' && <StatesView />}
        </Boundary>
      </main>
      <StatusBar />
      {dialog?.name === 'capture-state' && <CaptureDialog onClose={closeDialog} />}
    </div>
  );
}
