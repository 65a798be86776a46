import { once } from 'node:events';
import { relative, sep } from 'node:path';
import { watch } from 'chokidar';
import type { EngineEvent } from '#shared/events.ts';
import { parentOf } from '../support/paths.ts';
import { STATES, TASKS } from './layout.ts';
import type { Workspace } from './workspace.ts';

const SETTLE_MS = 60;

/** Reports edits made outside this engine, until the returned function is called. */
export async function watchWorkspace(
  workspace: Workspace,
  send: (event: EngineEvent) => void,
): Promise<() => Promise<void>> {
  const partsOf = (path: string): string[] => relative(workspace.root, path).split(sep);
  const pending = new Map<string, EngineEvent>();
  let timer: NodeJS.Timeout | undefined;

  const watcher = watch(workspace.root, {
    ignoreInitial: true,
    followSymlinks: false,
    ignored: (path) => !['', STATES, TASKS].includes(partsOf(path)[0] ?? ''),
  });
  watcher.on('all', (kind, path) => {
    const [top, ...rest] = partsOf(path);
    const below = rest.join('/');
    // A task that has just been removed can only be known by its folder.
    const id = workspace.tasks.owning(below) ?? (kind.endsWith('Dir') ? below : parentOf(below));
    const event: EngineEvent = top === STATES ? { type: 'states' } : { type: 'task', id };
    pending.set(JSON.stringify(event), event);
    clearTimeout(timer);
    timer = setTimeout(() => {
      for (const settled of pending.values()) send(settled);
      pending.clear();
    }, SETTLE_MS);
  });
  // Without a watch the window is only late: every write still checks what it replaces.
  watcher.on('error', (error) => console.error(`Edits made outside the studio may not appear: ${error}`));
  await once(watcher, 'ready').catch(() => {});

  return () => {
    clearTimeout(timer);
    return watcher.close();
  };
}
