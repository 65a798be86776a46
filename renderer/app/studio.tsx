import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { UnsavedNotices } from '../editor/unsaved-notices.tsx';
import { ExportDialog } from '../export/export-dialog.tsx';
import { Preparing } from '../first-task/preparing.tsx';
import { useIsPreparing } from '../first-task/store.ts';
import { ImportDialog } from '../import/import-dialog.tsx';
import { OpenBundleDialog } from '../import/open-bundle-dialog.tsx';
import { ShortcutsDialog } from '../keyboard/shortcuts-dialog.tsx';
import { MoveDialog } from '../move/move-dialog.tsx';
import { Palette } from '../palette/palette.tsx';
import { ReviewQueue } from '../review/queue.tsx';
import { ReviewView } from '../review/review-view.tsx';
import { SettingsPage } from '../settings/settings-page.tsx';
import { CaptureDialog } from '../states/capture-dialog.tsx';
import { StatesView } from '../states/states-view.tsx';
import { DetailsDialog } from '../tasks/details-dialog.tsx';
import { NewTaskDialog } from '../tasks/new-task-dialog.tsx';
import { useTasks } from '../tasks/store.ts';
import { TaskList } from '../tasks/task-list.tsx';
import { TaskView } from '../tasks/task-view.tsx';
import { TrashDialog } from '../trash/trash-dialog.tsx';
import { Boundary } from '../ui/boundary.tsx';
import { MissingWorkspaceDialog } from '../workspace/missing-workspace-dialog.tsx';
import { NewWorkspaceDialog } from '../workspace/new-workspace-dialog.tsx';
import { useWorkspaces } from '../workspace/store.ts';
import { Welcome } from '../workspace/welcome.tsx';
import { closeDialog, useNavigation } from './navigation.ts';
import { Rail } from './rail.tsx';
import { StatusBar } from './status-bar.tsx';
import classes from './studio.module.css';
import { useWindowCommands, useWorkspaceCommands } from './studio-commands.ts';

export function Studio(): ReactNode {
  const workspaces = useWorkspaces();
  const taskTitle = useTasks(({ open }) => open?.title);
  useDocumentTitle([taskTitle, workspaces?.workspace?.name, 'Taskwright'].filter(Boolean).join(' · '));
  useWindowCommands();
  if (!workspaces) return null;
  return (
    <>
      {workspaces.workspace ? (
        <Frame key={workspaces.workspace.path} />
      ) : (
        <Welcome recent={workspaces.recent} />
      )}
      <WindowDialog />
    </>
  );
}

/** The window on a workspace: the rail, the view that it chooses, and the status bar. */
function Frame(): ReactNode {
  const { view, taskId, reviewing } = useNavigation();
  const preparing = useIsPreparing();
  useWorkspaceCommands();
  const tasks = taskId === null || reviewing ? <TaskList /> : <TaskView />;
  return (
    <div className={classes.studio}>
      <Rail />
      <main className={classes.view}>
        <UnsavedNotices />
        <Boundary key={`${view}:${taskId}`}>
          {view === 'tasks' && (preparing ? <Preparing /> : tasks)}
          {view === 'states' && <StatesView />}
          {view === 'review' && (taskId !== null && reviewing ? <ReviewView /> : <ReviewQueue />)}
          {view === 'settings' && <SettingsPage />}
        </Boundary>
      </main>
      <StatusBar />
      <OpenDialog />
    </div>
  );
}

/** These need no workspace, and outlive a change of it. */
function WindowDialog(): ReactNode {
  const dialog = useNavigation((navigation) => navigation.dialog);
  switch (dialog?.name) {
    case 'palette':
      return <Palette onClose={closeDialog} />;
    case 'shortcuts':
      return <ShortcutsDialog onClose={closeDialog} />;
    case 'open-bundle':
      return <OpenBundleDialog onClose={closeDialog} />;
    case 'missing-workspace':
      return <MissingWorkspaceDialog path={dialog.path} onClose={closeDialog} />;
    default:
      return null;
  }
}

function OpenDialog(): ReactNode {
  const dialog = useNavigation((navigation) => navigation.dialog);
  const task = useTasks(({ open }) => open);
  switch (dialog?.name) {
    case 'new-task':
      return <NewTaskDialog state={dialog.state} instruction={dialog.instruction} onClose={closeDialog} />;
    case 'task-details':
      return task && <DetailsDialog task={task} onClose={closeDialog} />;
    case 'move-tasks':
      return <MoveDialog state={dialog.state} tasks={dialog.tasks} onClose={closeDialog} />;
    case 'export-tasks':
      return <ExportDialog tasks={dialog.tasks} onClose={closeDialog} />;
    case 'import':
      return <ImportDialog onClose={closeDialog} />;
    case 'capture-state':
      return <CaptureDialog onClose={closeDialog} />;
    case 'trash':
      return <TrashDialog onClose={closeDialog} />;
    case 'new-workspace':
      return <NewWorkspaceDialog onClose={closeDialog} />;
    default:
      return null;
  }
}
