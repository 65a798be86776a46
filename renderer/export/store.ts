import { create } from 'zustand';
import { createSessionStore } from '../app/session-store.ts';
import { useWorkspaces } from '../workspace/store.ts';

interface ExportChoices {
  /** Until one is chosen, the engine's first. */
  format?: string;
  trials: boolean;
  out: string;
}

/** Kept from task to task, since a set of tasks goes to one place. */
export const useExportChoices = create<ExportChoices>(() => ({ trials: false, out: '' }));

/** By a task's folder: whether its Export stage has exported it  in this window. */
export const useExported = createSessionStore<Record<string, boolean>>('exported', {});

// Beside the workspace, and not in it, where it would end up in git.
useWorkspaces.subscribe((now, before) => {
  const path = now?.workspace?.path;
  if (path && path !== before?.workspace?.path) useExportChoices.setState({ out: `${path}-export` });
});
