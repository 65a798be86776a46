import { create } from 'zustand';
import type { Api } from '#shared/api/contract.ts';
import { api } from '../api/client.ts';
import { coalesce } from '../api/coalesce.ts';
import { showError } from '../api/errors.ts';
import { onEngineEvent } from '../api/events.ts';
import { openDialog, showTaskList } from '../app/navigation.ts';
import { flush } from '../editor/unsaved.ts';
import { pickPath } from '../ui/path-picker.tsx';

export type Workspaces = Awaited<ReturnType<Api['workspace']['current']>>;

export type Recent = Workspaces['recent'][number];

/** Null until the engine has answered. */
export const useWorkspaces = create<Workspaces | null>(() => null);

const refresh = coalesce(async () => {
  const before = useWorkspaces.getState();
  const now = await api.workspace.current();
  if (before && before.workspace?.path !== now.workspace?.path) showTaskList();
  useWorkspaces.setState(now, true);
});

export const otherWorkspaces = ({ recent, workspace }: Workspaces): Recent[] =>
  recent.filter(({ path }) => path !== workspace?.path);

export const describeRecent = ({ path, missing }: Recent): string => (missing ? `Not found: ${path}` : path);

async function switchTo(open: () => Promise<unknown>): Promise<void> {
  // Unsaved text names its task by id, which means something else in the next workspace.
  await flush();
  await open();
  await refresh();
}

export const openWorkspace = (path: string): Promise<void> => switchTo(() => api.workspace.open({ path }));

/** Asks what to do if it is gone, which it may be since the list was read. */
export async function openRecent(path: string): Promise<void> {
  await refresh();
  const missing = useWorkspaces.getState()?.recent.some((each) => each.path === path && each.missing);
  if (missing) openDialog({ name: 'missing-workspace', path });
  else await openWorkspace(path);
}

export async function forgetWorkspace(path: string): Promise<void> {
  await api.workspace.forget({ path });
  await refresh();
}

/** Asks which folder to open. */
export async function browseForWorkspace(): Promise<void> {
  const path = await pickPath({ title: 'Open a workspace', kind: 'folder' });
  if (path !== null) await openWorkspace(path);
}

export const createWorkspace = (
  path: string,
  { starter, ci }: { starter: boolean; ci: boolean },
): Promise<void> =>
  switchTo(async () => {
    await api.workspace.create({ path, starter });
    // The form is gone once the workspace is open.
    if (ci) await api.workspace.addWorkflow({}).catch(showError);
  });

onEngineEvent('workspace', () => refresh().catch(showError));
refresh().catch(showError);
