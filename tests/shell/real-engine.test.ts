import { fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { API_PATH } from '#shared/api/contract.ts';
import { CLI } from '../support/cli.ts';
import { folderWith } from '../support/folders.ts';
import { freshElectron, launch, pretendPlatform } from './harness.ts';

const ROOT = resolve(import.meta.dirname, '../..');

async function startStudio({ args = [], userData = folderWith(), backend = 'gnome_libsecret' } = {}) {
  pretendPlatform('linux');
  const electron = await freshElectron(userData);
  electron.app.getAppPath.mockReturnValue(ROOT);
  electron.safeStorage.getSelectedStorageBackend.mockReturnValue(backend);
  const { window, printed, quit } = await launch(electron, [...args, '--print-url']);
  const [{ url, error }] = printed;
  const connect = () => {
    const { host, search } = new URL(url);
    const websocket = new WebSocket(`ws://${host}${API_PATH}${search}`);
    return createORPCClient(new RPCLink({ websocket }));
  };
  return { ...electron, window, url, error, quit, connect, userData };
}

describe('the shell on the built engine', () => {
  test('loads a page that has a content security policy, and takes the engine with it', async () => {
    const { window, url, quit, dialog } = await startStudio();
    expect(window.loadURL).toHaveBeenCalledWith(url);
    const response = await fetch(url);
    expect(response.status).toBe(200);
    expect(response.headers.get('content-security-policy')).toContain("default-src 'none'");
    await quit();
    await expect(fetch(url)).rejects.toThrow();
    expect(dialog.showMessageBox).not.toHaveBeenCalled();
  });

  test.for([
    ['gnome_libsecret', 'keychain', 'keychain'],
    ['basic_text', 'memory', 'none'],
  ])('with %s, the key is in %s, and after a restart in %s', async ([backend, before, after]) => {
    const first = await startStudio({ backend });
    expect(await first.connect().settings.setKey({ key: 'sk-one' })).toMatchObject({ keySource: before });
    await first.quit();
    vi.restoreAllMocks();
    const second = await startStudio({ backend, userData: first.userData });
    expect(await second.connect().settings.get()).toMatchObject({ keySource: after });
  });

  test('shows why a workspace cannot be opened', async () => {
    const missing = join(folderWith(), 'missing');
    const { error, dialog, app } = await startStudio({ args: ['--workspace', missing] });
    expect(error.message).toContain(missing);
    expect(dialog.showMessageBox.mock.calls).toMatchObject([[{ detail: error.message }]]);
    expect(app.exit).toHaveBeenCalledWith(2);
  });

  test('leaves no engine behind when it ends while the engine is starting', async () => {
    const engine = fork(CLI, ['studio', '--no-open'], { execArgv: [], stdio: 'ignore' });
    onTestFinished(() => void engine.kill('SIGKILL'));
    engine.disconnect();
    expect(await once(engine, 'exit')).toEqual([0, null]);
  });
});

describe.skipIf(process.platform === 'win32')('the build', () => {
  test('has a bin that runs by itself', () => {
    expect(statSync(CLI).mode & 0o111).toBe(0o111);
    expect(spawnSync(CLI, ['--version'], { encoding: 'utf8' }).stdout).toMatch(/^\d+\.\d+/);
  });

  test('has a preload script that a sandbox can load: CommonJS, needing only electron', async () => {
    const { contextBridge, ipcRenderer } = await freshElectron();
    const require = vi.fn(() => ({ contextBridge, ipcRenderer }));
    new Function('require', readFileSync(join(ROOT, 'dist/preload/preload.cjs'), 'utf8'))(require);
    expect(require.mock.calls).toEqual([['electron']]);
    expect(contextBridge.exposeInMainWorld).toHaveBeenCalledWith('taskwrightShell', expect.anything());
  });

  test.for([0, 2, 3])('has a `studio` that ends as the shell did, with %i and no browser tab', (status) => {
    const root = folderWith({
      'package.json': readFileSync(join(ROOT, 'package.json')),
      'node_modules/electron/package.json': '{}',
      'node_modules/electron/path.txt': 'electron',
      'node_modules/electron/dist/electron': `#!/bin/sh\necho "$@"; exit ${status}`,
    });
    chmodSync(join(root, 'node_modules/electron/dist/electron'), 0o755);
    cpSync(join(ROOT, 'dist/cli'), join(root, 'dist/cli'), { recursive: true });
    const result = spawnSync(process.execPath, [join(root, 'dist/cli/main.js'), 'studio', '--json'], {
      cwd: root,
      env: { ...process.env, DISPLAY: 'none' },
      encoding: 'utf8',
      timeout: 60_000,
    });
    expect(result).toMatchObject({ status, stdout: `${root} --print-url\n`, stderr: '' });
  });
});
