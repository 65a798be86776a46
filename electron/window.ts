import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme } from 'electron';
import { confine } from './confinement.ts';
import { confirmLeaving, servePathPicker } from './dialogs.ts';
import { installMenu } from './menu.ts';

/** The one window, ready to load a page from `origin`. */
export function createWindow(origin: string): BrowserWindow {
  const window = new BrowserWindow({
    // Under this name Electron remembers the bounds, and moves them back onto a display that is present.
    name: 'studio',
    windowStatePersistence: true,
    width: 1440,
    height: 900,
    minWidth: 900,
    minHeight: 600,
    // Shown until the page paints, in place of a white flash.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1c1e23' : '#ffffff',
    webPreferences: {
      preload: join(app.getAppPath(), 'dist', 'preload', 'preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      // The spell checker would download its dictionaries.
      spellcheck: false,
    },
  });
  // Unanswered, a page's `beforeunload` keeps the window open without a word.
  window.webContents.on('will-prevent-unload', (event) => {
    if (confirmLeaving(window)) event.preventDefault();
  });
  confine(window.webContents, origin);
  servePathPicker(window, origin);
  installMenu(window);
  return window;
}

export function raiseWindow(): void {
  const [window] = BrowserWindow.getAllWindows();
  if (window?.isMinimized()) window.restore();
  window?.focus();
}
