import { type BrowserWindow, dialog, ipcMain, type OpenDialogOptions } from 'electron';
import type { PickOptions } from '#shared/shell.ts';
import { CHANNELS } from './channels.ts';

const PICKERS: Record<PickOptions['kind'], OpenDialogOptions> = {
  folder: { properties: ['openDirectory', 'createDirectory'] },
  // A dump may have any ending.
  file: { properties: ['openFile'] },
  dump: { properties: ['openFile'] },
  // macOS matches only the last extension, so .tar.gz is listed as gz.
  archive: {
    properties: ['openFile'],
    filters: [{ name: 'Archives', extensions: ['zip', 'tar', 'gz', 'tgz'] }],
  },
};

/** Answers `pickPath`, for the studio's own top frame alone. Anything else gets null. */
export function servePathPicker(window: BrowserWindow, origin: string): void {
  ipcMain.handle(CHANNELS.pickPath, async ({ senderFrame }, options?: Partial<PickOptions>) => {
    if (senderFrame !== window.webContents.mainFrame || senderFrame.origin !== origin) return null;
    if (!options?.kind || !Object.hasOwn(PICKERS, options.kind)) return null;
    const title = String(options.title);
    // macOS shows `message` in place of a title.
    const picked = await dialog.showOpenDialog(window, { ...PICKERS[options.kind], title, message: title });
    return picked.canceled ? null : (picked.filePaths[0] ?? null);
  });
}

/** Resolves to true if the user wants Taskwright started again. */
export async function offerRestart(message: string, detail: string): Promise<boolean> {
  const { response } = await dialog.showMessageBox({
    type: 'error',
    message,
    detail,
    buttons: ['Restart', 'Quit'],
    defaultId: 0,
    cancelId: 1,
  });
  return response === 0;
}

/** Synchronous, because Electron wants the answer before the event's listener returns. */
export function confirmLeaving(window: BrowserWindow): boolean {
  const response = dialog.showMessageBoxSync(window, {
    type: 'warning',
    message: 'Some changes are not saved.',
    buttons: ['Discard Changes', 'Cancel'],
    defaultId: 1,
    cancelId: 1,
  });
  return response === 0;
}
