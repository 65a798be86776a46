import { contextBridge, type IpcRendererEvent, ipcRenderer } from 'electron';
import type { Command, ShellBridge } from '#shared/shell.ts';
import { CHANNELS } from './channels.ts';

const bridge: ShellBridge = {
  pickPath: (options) => ipcRenderer.invoke(CHANNELS.pickPath, options),
  onCommand(listener) {
    // The event would hand the page all of ipcRenderer, as its `sender`.
    const forward = (_event: IpcRendererEvent, command: Command): void => listener(command);
    ipcRenderer.on(CHANNELS.command, forward);
    return () => {
      ipcRenderer.off(CHANNELS.command, forward);
    };
  },
};

contextBridge.exposeInMainWorld('taskwrightShell', bridge);
