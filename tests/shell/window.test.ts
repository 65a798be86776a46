import { describe, expect, test, vi } from 'vitest';
import { COMMANDS } from '#shared/shell.ts';
import { ORIGIN, openWindow, pretendPlatform } from './harness.ts';

describe('the window', () => {
  test('is isolated and sandboxed, without Node', async () => {
    const { window } = await openWindow();
    expect(window.options.webPreferences).toMatchObject({
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
    });
  });

  test('has the name that Electron needs to remember its bounds', async () => {
    const { window } = await openWindow();
    expect(window.options).toMatchObject({ name: 'studio', windowStatePersistence: true });
  });

  test('asks before it drops unsaved changes, and keeps them by default', async () => {
    const { page, emit, dialog } = await openWindow();
    expect(emit(page, 'will-prevent-unload')).toBe(false);
    const [, { buttons, defaultId }] = dialog.showMessageBoxSync.mock.calls[0];
    expect(buttons[defaultId]).toBe('Cancel');
    dialog.showMessageBoxSync.mockReturnValue(buttons.indexOf('Discard Changes'));
    expect(emit(page, 'will-prevent-unload')).toBe(true);
  });
});

describe('navigation', () => {
  test.for([
    'https://example.com/',
    `${ORIGIN}@example.com/`,
    `${ORIGIN}0/`,
    `https://example.com/?${ORIGIN}`,
    `blob:${ORIGIN}/1234`,
    'file:///notes.txt',
    'not an address',
  ])('to %s is stopped', async (url) => {
    const { page, emit } = await openWindow();
    expect(emit(page, 'will-frame-navigate', { url, isMainFrame: true })).toBe(true);
    expect(emit(page, 'will-redirect', { url })).toBe(true);
  });

  test("within the engine's origin goes ahead", async () => {
    const { page, emit, shell } = await openWindow();
    expect(emit(page, 'will-frame-navigate', { url: `${ORIGIN}/tasks`, isMainFrame: true })).toBe(false);
    expect(shell.openExternal).not.toHaveBeenCalled();
  });

  test('opens a followed link in the browser, but not what a frame loads', async () => {
    const { page, emit, shell } = await openWindow();
    emit(page, 'will-frame-navigate', { url: 'https://example.com/frame', isMainFrame: false });
    emit(page, 'will-frame-navigate', { url: 'https://example.com/link', isMainFrame: true });
    expect(shell.openExternal.mock.calls).toEqual([['https://example.com/link']]);
  });

  test('denies every popup, and hands only foreign HTTP(S) links to the browser', async () => {
    const { page, shell } = await openWindow();
    const [open] = page.setWindowOpenHandler.mock.calls[0];
    for (const url of ['https://example.com/', 'file:///notes.txt', 'mailto:a@example.com', ORIGIN, '']) {
      expect(open({ url })).toEqual({ action: 'deny' });
    }
    expect(shell.openExternal.mock.calls).toEqual([['https://example.com/']]);
  });
});

test.for([
  ['clipboard-sanitized-write', ORIGIN, true],
  ['clipboard-sanitized-write', 'https://example.com', false],
  ['clipboard-read', ORIGIN, false],
  ['media', ORIGIN, false],
  ['openExternal', ORIGIN, false],
])('permission for %s from %s is %s, checked or requested', async ([permission, from, granted]) => {
  const { page } = await openWindow();
  const [check] = page.session.setPermissionCheckHandler.mock.calls[0];
  const [request] = page.session.setPermissionRequestHandler.mock.calls[0];
  const answer = vi.fn();
  request(page, permission, answer, { requestingUrl: `${from}/tasks` });
  expect(answer.mock.calls).toEqual([[granted]]);
  expect(check(null, permission, `${from}/`, {})).toBe(granted);
});

describe('the bridge', () => {
  const FOLDER = { title: 'Choose a folder', kind: 'folder' };

  test('exposes two functions and nothing of Electron', async () => {
    const { contextBridge, bridge, page } = await openWindow();
    expect(contextBridge.exposeInMainWorld.mock.calls).toEqual([
      ['taskwrightShell', { pickPath: expect.any(Function), onCommand: expect.any(Function) }],
    ]);
    const listener = vi.fn();
    const stop = bridge.onCommand(listener);
    page.send('taskwright:command', 'run');
    expect(stop()).toBeUndefined();
    page.send('taskwright:command', 'validate');
    expect(listener.mock.calls).toEqual([['run']]);
  });

  test('picks a folder or an archive in a dialog on the window', async () => {
    const { bridge, dialog, window } = await openWindow();
    expect(await bridge.pickPath(FOLDER)).toBe('/picked');
    await bridge.pickPath({ title: 'Choose an archive', kind: 'archive' });
    const [[parent, folder], [, archive]] = dialog.showOpenDialog.mock.calls;
    expect(parent).toBe(window);
    expect(folder).toMatchObject({ title: FOLDER.title, properties: ['openDirectory', 'createDirectory'] });
    expect(archive).toMatchObject({
      properties: ['openFile'],
      filters: [{ extensions: ['zip', 'tar', 'gz', 'tgz'] }],
    });
  });

  test('resolves to null when the dialog is cancelled', async () => {
    const { bridge, dialog } = await openWindow();
    dialog.showOpenDialog.mockResolvedValue({ canceled: true, filePaths: [] });
    expect(await bridge.pickPath(FOLDER)).toBeNull();
  });

  test('answers bad options with null, not with a thrown error', async () => {
    const { bridge, dialog } = await openWindow();
    for (const options of [undefined, null, 'folder', { kind: 'constructor' }]) {
      expect(await bridge.pickPath(options)).toBeNull();
    }
    expect(dialog.showOpenDialog).not.toHaveBeenCalled();
  });

  test('serves no inner frame, no frame that has gone, and no other origin', async () => {
    const { bridge, dialog, ipcRenderer, page } = await openWindow();
    page.mainFrame.origin = `${ORIGIN}0`;
    for (const frame of [{ origin: ORIGIN }, null, page.mainFrame]) {
      ipcRenderer.frame = frame;
      expect(await bridge.pickPath(FOLDER)).toBeNull();
    }
    expect(dialog.showOpenDialog).not.toHaveBeenCalled();
  });
});

describe.for(['darwin', 'linux', 'win32'])('the menu on %s', (platform) => {
  async function openMenu() {
    pretendPlatform(platform);
    const { Menu, bridge } = await openWindow();
    const [menus] = Menu.setApplicationMenu.mock.calls[0];
    return { bridge, menus, items: menus.flatMap((menu) => [menu, ...(menu.submenu ?? [])]) };
  }

  test('has each command once, with its keys, and sends it to the page', async () => {
    const { bridge, items } = await openMenu();
    const listener = vi.fn();
    bridge.onCommand(listener);
    for (const { label, keys } of Object.values(COMMANDS)) {
      const matches = items.filter((item) => item.label === label);
      expect(matches).toMatchObject([{ accelerator: keys }]);
      matches[0].click();
    }
    expect(listener.mock.calls.flat()).toEqual(Object.keys(COMMANDS));
  });

  test('has the standard roles', async () => {
    const { menus, items } = await openMenu();
    expect(items.map((item) => item.role)).toEqual(
      expect.arrayContaining(['editMenu', 'windowMenu', 'about', 'quit']),
    );
    expect(menus[0].role).toBe(platform === 'darwin' ? 'appMenu' : undefined);
  });
});
