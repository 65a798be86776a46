import { runShell } from './lifecycle.ts';
import { answerInstaller } from './squirrel.ts';

const args = process.argv.slice(1);

// The window outlives the terminal that it prints to, and Electron shows an unhandled error in a dialog.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

// Not awaited: Electron holds back its `ready` event until this module has finished.
if (!answerInstaller(args)) void runShell(args);
