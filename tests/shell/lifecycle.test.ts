import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { folderWith } from '../support/folders.ts';
import { freshElectron, IDLE_ENGINE, installEngine, launch, pretendPlatform, STUDIO_URL } from './harness.ts';

async function withEngine(source = IDLE_ENGINE) {
  const root = folderWith();
  const electron = await freshElectron();
  electron.app.getAppPath.mockReturnValue(root);
  return { ...electron, electron, root, started: installEngine(root, source) };
}

const shown = (dialog) =>
  dialog.showMessageBox.mock.calls.map(([{ message, detail }]) => `${message} ${detail}`);

describe('starting', () => {
  test("runs the engine on the shell's own executable, as Node, and loads its address", async () => {
    const { electron, started } = await withEngine();
    const { window, printed } = await launch(electron, [
      '.',
      '--trust',
      '--port',
      '0',
      '--lang=de',
      '--workspace',
      'a b',
    ]);
    expect(started()).toMatchObject({
      execPath: process.execPath,
      args: ['studio', '--no-open', '--json', '--workspace', 'a b', '--port', '0', '--trust'],
      env: { ELECTRON_RUN_AS_NODE: '1', ELECTRON_NO_ASAR: '1' },
    });
    expect(window.loadURL.mock.calls).toEqual([[STUDIO_URL]]);
    expect(printed).toEqual([]);
  });

  test("--print-url repeats the engine's line, and no other", async () => {
    const { electron } = await withEngine(`console.log('a banner\\nnull'); ${IDLE_ENGINE}`);
    const { printed } = await launch(electron, ['.', '--print-url']);
    expect(printed).toEqual([{ url: STUDIO_URL }]);
  });

  test('a packaged app runs the engine from beside its archive', async () => {
    const resources = folderWith();
    const electron = await freshElectron();
    electron.app.getAppPath.mockReturnValue(join(resources, 'app.asar'));
    installEngine(join(resources, 'app.asar.unpacked'), IDLE_ENGINE);
    const { window } = await launch(electron);
    expect(window.loadURL).toHaveBeenCalledWith(STUDIO_URL);
    expect(window.options.webPreferences.preload).toBe(join(resources, 'app.asar/dist/preload/preload.cjs'));
  });

  test('a second instance says so and leaves, without an engine', async () => {
    const { electron, app, root } = await withEngine();
    app.requestSingleInstanceLock.mockReturnValue(false);
    const { window, printed } = await launch(electron, ['--print-url']);
    expect(printed).toEqual([
      { error: { code: 'conflict', message: expect.stringContaining('already open') } },
    ]);
    expect(app.exit).toHaveBeenCalledWith(2);
    expect(window).toBeUndefined();
    expect(existsSync(join(root, 'started.json'))).toBe(false);
  });

  test("a second instance brings up the first one's window", async () => {
    const { electron, app } = await withEngine();
    const { window } = await launch(electron);
    window.isMinimized.mockReturnValue(true);
    app.emit('second-instance');
    expect(window.restore).toHaveBeenCalled();
    expect(window.focus).toHaveBeenCalled();
  });
});

describe.skipIf(process.platform === 'win32')("the engine's PATH", () => {
  async function pathWith({ platform = 'darwin', term, profile }) {
    const { electron, root, started } = await withEngine();
    writeFileSync(
      join(root, 'login-shell'),
      `#!/bin/sh\n[ "$1" = -ilc ] || exit 1\n${profile}\neval "$2"\necho bye`,
      { mode: 0o755 },
    );
    pretendPlatform(platform);
    vi.stubEnv('SHELL', join(root, 'login-shell'));
    vi.stubEnv('TERM', term);
    await launch(electron);
    return started().env.PATH;
  }
  const profile = 'echo Welcome; read reply; export PATH="/opt/my tools:/usr/bin"';

  test("is the login shell's on macOS, whatever else that prints or asks", async () => {
    expect(await pathWith({ profile })).toBe('/opt/my tools:/usr/bin');
  });

  test.for([
    ['from a terminal', { profile, term: 'xterm' }],
    ['on Linux', { profile, platform: 'linux' }],
    ['when the login shell fails', { profile: 'exit 1' }],
    ['when the login shell hangs', { profile: 'trap "" TERM; exec sleep 600' }],
  ])('is left alone %s', async ([, options]) => {
    expect(await pathWith(options)).toBe(process.env.PATH);
  });
});

describe('failures', () => {
  test("the engine's refusal is shown and printed, and sets the exit status", async () => {
    const error = { code: 'not-found', message: 'There is no workspace at /nowhere.' };
    const { electron, app, dialog } = await withEngine(
      `console.log('${JSON.stringify({ error })}'); process.exitCode = 2;`,
    );
    const { window, printed } = await launch(electron, ['--print-url']);
    expect(shown(dialog)).toEqual([`Taskwright could not start. ${error.message}`]);
    expect(printed).toEqual([{ error }]);
    expect(app.exit).toHaveBeenCalledWith(2);
    expect(window).toBeUndefined();
  });

  test('a crash at the start is shown with its last words', async () => {
    const { electron, app, dialog } = await withEngine(`throw new Error('out of order')`);
    await launch(electron);
    expect(shown(dialog)).toEqual([expect.stringMatching(/could not start.*status 1.*out of order/s)]);
    expect(app.exit).toHaveBeenCalledWith(3);
  });

  test('an engine that dies later brings an offer to restart', async () => {
    const { electron, app, dialog, started } = await withEngine();
    dialog.showMessageBox.mockImplementation(async ({ buttons }) => ({
      response: buttons.indexOf('Restart'),
    }));
    await launch(electron, ['.', '--workspace', 'tasks', '--print-url']);
    process.kill(started().pid, 'SIGKILL');
    await expect.poll(() => app.exit).toHaveBeenCalled();
    expect(shown(dialog)).toEqual([expect.stringMatching(/stopped unexpectedly.*SIGKILL/)]);
    expect(app.relaunch.mock.calls).toEqual([[{ args: ['.', '--workspace', 'tasks'] }]]);
  });

  test("the end of the window's process is reported", async () => {
    const { electron, app, dialog } = await withEngine();
    const { window } = await launch(electron);
    window.webContents.emit('render-process-gone', {}, { reason: 'oom' });
    await expect.poll(() => app.exit).toHaveBeenCalledWith(3);
    expect(shown(dialog)).toEqual([expect.stringContaining('oom')]);
    expect(app.relaunch).not.toHaveBeenCalled();
  });

  test('a page that does not load is reported without the token', async () => {
    const { electron, app, dialog, BrowserWindow } = await withEngine();
    const code = 'ERR_CONNECTION_REFUSED';
    BrowserWindow.load.mockRejectedValue(Object.assign(new Error(`${code} loading ${STUDIO_URL}`), { code }));
    await launch(electron);
    await expect.poll(() => app.exit).toHaveBeenCalledWith(3);
    expect(shown(dialog)).toEqual([expect.stringContaining(code)]);
    expect(shown(dialog)[0]).not.toContain('token');
  });
});

describe('quitting', () => {
  test('waits for the engine to clean up', async () => {
    const { electron, app, dialog, root } = await withEngine(`
      process.on('disconnect', () => setTimeout(() => require('node:fs').writeFileSync(__dirname + '/clean', ''), 200));
      console.log('{"url": "${STUDIO_URL}"}');
    `);
    const { quit } = await launch(electron);
    await quit();
    expect(existsSync(join(root, 'dist/cli/clean'))).toBe(true);
    expect(app.exit.mock.calls).toEqual([[0]]);
    expect(shown(dialog)).toEqual([]);
  });

  test('ends an engine that will not stop', async () => {
    const { electron, dialog, started } = await withEngine(
      `setTimeout(() => {}, 600_000); console.log('{"url": "${STUDIO_URL}"}');`,
    );
    const { quit } = await launch(electron);
    await quit();
    expect(() => process.kill(started().pid, 0)).toThrow('ESRCH');
    expect(shown(dialog)).toEqual([]);
  });

  test('follows an engine that was told to stop, with no dialog', async () => {
    const { electron, app, dialog, started } = await withEngine(
      `process.on('SIGTERM', () => process.exit(0)); ${IDLE_ENGINE}`,
    );
    await launch(electron);
    process.kill(started().pid, 'SIGTERM');
    await expect.poll(() => app.exit).toHaveBeenCalledWith(0);
    expect(shown(dialog)).toEqual([]);
  });
});
