import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { folderWith, writeFiles } from '../support/folders.ts';

export const ORIGIN = 'http://127.0.0.1:4711';
export const STUDIO_URL = `${ORIGIN}/?token=secret`;

/** An engine that announces an address, which nothing visits, and lives until its channel closes. */
export const IDLE_ENGINE = `
  process.on('disconnect', () => process.exit(0));
  console.log(JSON.stringify({ url: '${STUDIO_URL}' }));
`;

export function pretendPlatform(platform) {
  const real = process.platform;
  Object.defineProperty(process, 'platform', { value: platform });
  onTestFinished(() => {
    Object.defineProperty(process, 'platform', { value: real });
  });
}

/** A new fake Electron, not yet ready. Import the shell's modules after this. */
export async function freshElectron(userData = folderWith()) {
  vi.resetModules();
  const electron = await import('./fake-electron.ts');
  electron.app.getPath.mockReturnValue(userData);
  electron.app.getAppPath.mockReturnValue('/app');
  onTestFinished(() => {
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  });
  return electron;
}

/** Puts `source` where the shell looks for the engine. Returns a reader of how it was started. */
export function installEngine(root, source) {
  const record = join(root, 'started.json');
  writeFiles(root, {
    'dist/cli/main.js': `require('node:fs').writeFileSync(${JSON.stringify(record)}, JSON.stringify({
       pid: process.pid, execPath: process.execPath, args: process.argv.slice(2), env: process.env }));
     ${source}`,
  });
  return () => JSON.parse(readFileSync(record, 'utf8'));
}

/** Runs the whole shell until its window has loaded, or it has given up. */
export async function launch(electron, args = []) {
  const stdout = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const quit = async () => {
    if (electron.app.exit.mock.calls.length === 0) electron.app.quit();
    await expect.poll(() => electron.app.exit).toHaveBeenCalled();
  };
  onTestFinished(quit);
  const { runShell } = await import('../../electron/lifecycle.ts');
  const running = runShell(args);
  setImmediate(electron.becomeReady);
  await running;
  const printed = stdout.mock.calls.map(([line]) => JSON.parse(line));
  return { window: electron.BrowserWindow.getAllWindows()[0], printed, quit };
}

/** The window alone, with the preload script in it and no engine behind it. */
export async function openWindow() {
  const electron = await freshElectron();
  electron.becomeReady();
  const { createWindow } = await import('../../electron/window.ts');
  const window = createWindow(ORIGIN);
  await window.loadURL(STUDIO_URL);
  await import('../../electron/preload.ts');
  const [, bridge] = electron.contextBridge.exposeInMainWorld.mock.calls[0];
  return { ...electron, window, page: window.webContents, bridge };
}
