import { runShell } from './lifecycle.ts';

// Not awaited: Electron holds back its `ready` event until this module has finished.
void runShell(process.argv.slice(1));
