import { spawnSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { app } from 'electron';

/** What to ask of Squirrel's own program at each event. `--squirrel-firstrun` is an ordinary start. */
const EVENTS = new Map([
  ['--squirrel-install', '--createShortcut'],
  ['--squirrel-updated', '--createShortcut'],
  ['--squirrel-uninstall', '--removeShortcut'],
  ['--squirrel-obsolete', undefined],
]);

/** Squirrel waits about 15 seconds for an answer. */
const LIMIT_MS = 10_000;

/** Windows' installer starts the app to have its shortcuts made or removed. True if this is such a start. */
export function answerInstaller([event = '']: string[], program = process.execPath): boolean {
  if (process.platform !== 'win32' || !EVENTS.has(event)) return false;
  const request = EVENTS.get(event);
  if (request) {
    const options = { stdio: 'ignore', timeout: LIMIT_MS } as const;
    spawnSync(join(program, '..', '..', 'Update.exe'), [request, basename(program)], options);
  }
  app.exit(0);
  return true;
}
