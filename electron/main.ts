import { runShell } from './lifecycle.ts';

// The window outlives the terminal that it prints to, and Electron shows an unhandled error in a dialog.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

// Not awaited: Electron holds back its `ready` event until this module has finished.
void runShell(process.argv.slice(1));
