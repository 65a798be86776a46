import type { ShellBridge } from '#shared/shell.ts';

declare global {
  interface Window {
    taskwrightShell?: ShellBridge;
  }
}

/** Undefined in a browser tab. */
export const shell: ShellBridge | undefined = window.taskwrightShell;
