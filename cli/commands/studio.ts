import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Command } from 'commander';
import { Engine } from '#engine/engine.ts';
import { shellKeychain } from '#engine/settings/shell-keychain.ts';
import { findElectron } from '#engine/support/electron.ts';
import { packagePath } from '#engine/support/package.ts';
import { describeError, EXIT_STATUS } from '#shared/errors.ts';
import { type CommonOptions, command, namedWorkspace, SIGNALS, wholeNumberWithin } from '../command.ts';
import { printJson, printLines, printNote } from '../output.ts';

interface Options extends CommonOptions {
  browser?: boolean;
  open: boolean;
  port?: number;
}

export function addStudio(program: Command): void {
  command(program, 'studio', 'open the studio, and keep running')
    .option('--browser', 'open a browser tab, and not a window')
    .option('--no-open', 'only print the address')
    .option('--port <n>', 'the port on 127.0.0.1 (default: any free one)', wholeNumberWithin(0, 65_535))
    .action(async (options: Options) => {
      if (options.open && !options.browser) {
        const reason = await openWindow(options);
        if (!reason) return;
        printNote(`${reason} Opening the studio in a browser tab instead.`);
      }
      await serve(options);
    });
}

/** Resolves when the window closes, or at once with the reason why there can be none. */
async function openWindow(options: Options): Promise<string | undefined> {
  const electron = findElectron();
  if ('reason' in electron) return electron.reason;
  const workspace = namedWorkspace(options);
  const args = [
    packagePath(),
    ...(workspace ? ['--workspace', workspace] : []),
    ...(options.port ? ['--port', String(options.port)] : []),
    ...(options.trust ? ['--trust'] : []),
    ...(options.json ? ['--print-url'] : []),
  ];
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const shell = spawn(electron.binary, args, { stdio: 'inherit', env });
  let stopped = false;
  void untilStopped().then(() => {
    stopped = shell.kill();
  });
  const [status, signal] = await once(shell, 'exit').catch((error) => [describeError(error).message]);
  // With these, the shell ran and has said what went wrong. A browser tab would meet the same.
  if (status === EXIT_STATUS['bad-input'] || status === EXIT_STATUS.broken) process.exitCode = status;
  else if (status !== 0 && !stopped) return `Electron could not run (${signal ?? status}).`;
  return undefined;
}

async function serve(options: Options): Promise<void> {
  const { serveStudio } = await import('#engine/api/server.ts');
  const engine = new Engine({ keychain: shellKeychain(), interactive: true, trusting: options.trust });
  try {
    const named = namedWorkspace(options);
    const [recent] = engine.config.recentWorkspaces();
    if (named) await engine.open(named);
    else if (recent) await engine.open(recent).catch((error) => printNote(describeError(error).message));

    const server = await serveStudio(engine, options.port);
    const stopped = untilStopped();
    if (options.json) printJson({ url: server.url });
    else printLines([`The studio is at ${server.url}`, 'Press Ctrl+C to stop it.']);
    if (options.open) await openTab(server.url);
    await stopped;
    await server.close();
  } finally {
    await engine.close();
    if (process.connected) process.disconnect();
  }
}

async function openTab(url: string): Promise<void> {
  const { default: open } = await import('open');
  const complain = (): void => printNote('No browser could be opened. Open the address yourself.');
  await open(url).then((opener) => opener.on('error', complain), complain);
}

/** The shell's channel closes when the shell ends, however it does. */
function untilStopped(): Promise<unknown> {
  if (process.connected === false) return Promise.resolve();
  return Promise.race([...SIGNALS, 'disconnect'].map((event) => once(process, event)));
}
