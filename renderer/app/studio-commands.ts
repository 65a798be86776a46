import { useEffect } from 'react';
import { showError } from '../api/errors.ts';
import { startGuide } from '../first-task/store.ts';
import { keepFocus } from '../keyboard/keep-focus.ts';
import { focusNextPane } from '../keyboard/panes.ts';
import { browseForWorkspace } from '../workspace/store.ts';
import { useCommand } from './commands.ts';
import { openDialog, showQueue, showTaskList, showView } from './navigation.ts';

/** What works with or without a workspace. */
export function useWindowCommands(): void {
  useCommand('palette', () => openDialog({ name: 'palette' }));
  useCommand('shortcuts', () => openDialog({ name: 'shortcuts' }));
  useCommand('open-bundle', () => openDialog({ name: 'open-bundle' }));
  useCommand('next-pane', () => focusNextPane(1));
  useCommand('previous-pane', () => focusNextPane(-1));
  useEffect(keepFocus, []);
}

/** What works in every view of a workspace. */
export function useWorkspaceCommands(): void {
  useCommand('new-task', () => openDialog({ name: 'new-task' }));
  useCommand('capture-state', () => openDialog({ name: 'capture-state' }));
  useCommand('import', () => openDialog({ name: 'import' }));
  useCommand('trash', () => openDialog({ name: 'trash' }));
  useCommand('new-workspace', () => openDialog({ name: 'new-workspace' }));
  useCommand('open-workspace', () => browseForWorkspace().catch(showError));
  useCommand('show-tasks', showTaskList);
  useCommand('show-states', () => showView('states'));
  useCommand('show-queue', showQueue);
  useCommand('settings', () => showView('settings'));
  useCommand('first-task', startGuide);
}
