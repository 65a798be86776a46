import { once } from 'node:events';
import { relative, sep } from 'node:path';
import { watch } from 'chokidar';
import type { EngineEvent } from '#shared/events.ts';
import { parentOf } from '../support/paths.ts';
import { LOCAL, STATES, TASKS } from './layout.ts';
import type { Workspace } from './workspace.ts';

const SETTLE_MS = 60;

/** Of all that is local, only this is watched: sandboxes and caches are large, and change all the time. */
const AGENT = 'agent';

const isWatched = ([top = '', next = AGENT]: string[]): boolean =>
  ['', STATES, TASKS].includes(top) || (top === LOCAL && next === AGENT);

function eventFor(
  { tasks }: Workspace,
  [top, ...rest]: string[],
  isFolder: boolean,
): EngineEvent | undefined {
  if (top === STATES) return { type: 'states' };
  const below = rest.slice(top === LOCAL ? 1 : 0).join('/');
  const task = tasks.owning(below);
  const isIn = (folder: string): boolean => `${below}/`.startsWith(`${task}/${folder}/`);
  if (top === LOCAL) return task && isIn('proposals') ? { type: 'proposals', task } : undefined;
  if (task && isIn('trials')) return { type: 'trials', task };
  // A task that has just been removed can only be known by its folder.
  return { type: 'task', id: task ?? (isFolder ? below : parentOf(below)) };
}

/** Reports edits made outside this engine, until the returned function is called. */
export async function watchWorkspace(
  workspace: Workspace,
  send: (event: EngineEvent) => void,
): Promise<() => Promise<void>> {
  const partsOf = (path: string): string[] => relative(workspace.root, path).split(sep);
  // Each event settles by itself, so that a busy task holds back no other.
  const timers = new Map<string, NodeJS.Timeout>();

  const watcher = watch(workspace.root, {
    ignoreInitial: true,
    followSymlinks: false,
    ignored: (path) => !isWatched(partsOf(path)),
  });
  watcher.on('all', (kind, path) => {
    const event = eventFor(workspace, partsOf(path), kind.endsWith('Dir'));
    if (!event) return;
    const key = JSON.stringify(event);
    const settled = (): void => {
      timers.delete(key);
      send(event);
    };
    clearTimeout(timers.get(key));
    timers.set(key, setTimeout(settled, SETTLE_MS));
  });
  // Without a watch the window is only late: every write still checks what it replaces.
  watcher.on('error', (error) => console.error(`Edits made outside the studio may not appear: ${error}`));
  await once(watcher, 'ready').catch(() => {});

  return () => {
    for (const timer of timers.values()) clearTimeout(timer);
    return watcher.close();
  };
}
