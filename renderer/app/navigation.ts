import type { StateRef } from '#shared/state.ts';
import type { Stage } from '#shared/task.ts';
import { createSessionStore } from './session-store.ts';

export type View = 'tasks' | 'states' | 'review' | 'settings';

export type Dialog =
  | { name: 'new-task'; state?: StateRef; instruction?: string }
  | { name: 'export-tasks'; tasks: string[] }
  /** Without `tasks`, all that are on an earlier version of the state. */
  | { name: 'move-tasks'; state: StateRef; tasks?: string[] }
  | { name: 'missing-workspace'; path: string }
  | { name: 'palette' | 'shortcuts' }
  | { name: 'import' | 'open-bundle' | 'capture-state' | 'task-details' | 'new-workspace' | 'trash' };

interface Navigation {
  view: View;
  /** With none, the Tasks view shows the list. */
  taskId: string | null;
  /** The task is open in the Review view, and not in the Tasks view. The other of the two shows its list. */
  reviewing: boolean;
  stage: Stage;
  agentShown: boolean;
  dialog: Dialog | null;
}

/** Where the expert is. It survives a reload of the page. */
export const useNavigation = createSessionStore<Navigation>(
  'navigation',
  { view: 'tasks', taskId: null, reviewing: false, stage: 'explore', agentShown: true, dialog: null },
  ({ dialog: _, ...place }) => place,
);

const go = (change: Partial<Navigation>): void => void useNavigation.setState(change);

/** A task that a reviewer sent back opens where it is mended. */
export const firstStageOf = (task?: { changesRequestedBy: string[] }): Stage =>
  task?.changesRequestedBy.length ? 'verify' : 'explore';

export const showView = (view: View): void => go({ view });
export const showTaskList = (): void => go({ view: 'tasks', taskId: null });
export const showTask = (taskId: string, stage: Stage = 'explore'): void =>
  go({ view: 'tasks', taskId, reviewing: false, stage });
export const showStage = (stage: Stage): void => go({ view: 'tasks', reviewing: false, stage });
export const showQueue = (): void => go({ view: 'review', taskId: null });
export const showReview = (taskId: string): void => go({ view: 'review', taskId, reviewing: true });
export const showAgent = (agentShown = true): void => go({ agentShown });
export const openDialog = (dialog: Dialog): void => go({ dialog });
export const closeDialog = (): void => go({ dialog: null });
