// Stands in for `electron` in every test, with the behaviour that its documentation gives.
import { EventEmitter } from 'node:events';
import { vi } from 'vitest';

/** Emits an event that a listener may cancel. Returns whether one did. */
export function emit(target, name, details = {}) {
  const event = { ...details, preventDefault: vi.fn() };
  target.emit(name, event);
  return event.preventDefault.mock.calls.length > 0;
}

let ready = false;
let resolveReady: (value?: unknown) => void;
const whenReady = new Promise((resolve) => {
  resolveReady = resolve;
});

export function becomeReady() {
  ready = true;
  resolveReady();
}

const afterReady = (act) =>
  vi.fn((...args) => {
    if (!ready) throw new Error('Used before the app was ready');
    return act(...args);
  });

export const app = Object.assign(new EventEmitter(), {
  whenReady: () => whenReady,
  getAppPath: vi.fn(),
  getPath: vi.fn(),
  requestSingleInstanceLock: vi.fn(() => true),
  relaunch: vi.fn(),
  exit: vi.fn(),
  quit: vi.fn(() => emit(app, 'will-quit') || app.exit(0)),
});

const windows = [];

export class BrowserWindow extends EventEmitter {
  static getAllWindows = () => windows;
  static load = vi.fn(async () => {});

  webContents = Object.assign(new EventEmitter(), {
    mainFrame: { origin: 'null' },
    session: { setPermissionCheckHandler: vi.fn(), setPermissionRequestHandler: vi.fn() },
    setWindowOpenHandler: vi.fn(),
    send: vi.fn((channel, ...args) => ipcRenderer.emit(channel, { sender: ipcRenderer }, ...args)),
  });
  loadURL = vi.fn((url) => {
    this.webContents.mainFrame.origin = new URL(url).origin;
    return BrowserWindow.load();
  });
  focus = vi.fn();
  restore = vi.fn();
  isMinimized = vi.fn(() => false);
  isDestroyed = () => false;

  constructor(options) {
    super();
    if (!ready) throw new Error('Cannot create BrowserWindow before app is ready');
    this.options = options;
    windows.push(this);
  }
}

export const ipcMain = {
  handlers: new Map(),
  handle: (channel, handler) => ipcMain.handlers.set(channel, handler),
};

export const ipcRenderer = Object.assign(new EventEmitter(), {
  /** The frame in which the preload script is taken to run, if not the window's top one. */
  frame: undefined,
  async invoke(channel, ...args) {
    const senderFrame = this.frame === undefined ? windows[0].webContents.mainFrame : this.frame;
    return ipcMain.handlers.get(channel)({ senderFrame }, ...structuredClone(args));
  },
});

export const contextBridge = { exposeInMainWorld: vi.fn() };

export const dialog = {
  showOpenDialog: afterReady(async () => ({ canceled: false, filePaths: ['/picked'] })),
  showMessageBox: afterReady(async ({ cancelId }) => ({ response: cancelId })),
  showMessageBoxSync: afterReady((_window, { cancelId }) => cancelId),
};

export const Menu = { buildFromTemplate: (template) => template, setApplicationMenu: vi.fn() };

export const nativeTheme = { shouldUseDarkColors: true };

export const shell = { openExternal: vi.fn(async () => {}) };

const scramble = (bytes) => Buffer.from(bytes.map((byte) => byte ^ 0x5a));

export const safeStorage = {
  /** Names the source of the key. On Linux, v10 is the built-in password. */
  prefix: 'v11',
  getSelectedStorageBackend: afterReady(() => 'gnome_libsecret'),
  isAsyncEncryptionAvailable: afterReady(async () => true),
  encryptStringAsync: afterReady(async (text) =>
    Buffer.concat([Buffer.from(safeStorage.prefix), scramble(Buffer.from(text))]),
  ),
  decryptStringAsync: afterReady(async (sealed) => ({
    result: scramble(sealed.subarray(3)).toString(),
    shouldReEncrypt: sealed.toString('latin1', 0, 3) !== safeStorage.prefix,
  })),
};
