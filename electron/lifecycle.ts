import { parseArgs } from 'node:util';
import { app } from 'electron';
import { describeError, type ErrorDescription, EXIT_STATUS } from '#shared/errors.ts';
import { offerRestart } from './dialogs.ts';
import { startEngine } from './engine.ts';
import { userPath } from './login-path.ts';
import { createWindow, raiseWindow } from './window.ts';

const ALREADY_OPEN: ErrorDescription = {
  code: 'conflict',
  message: 'Taskwright is already open. Use its window, or add --browser for a second studio.',
};

interface Launch {
  engineFlags: string[];
  /** Tells the terminal, if there is one, how the start went. */
  announce(outcome: { url: string } | { error: ErrorDescription }): void;
}

function readLaunch(args: string[]): Launch {
  // Not strict: the system and Chromium add arguments of their own.
  const { values } = parseArgs({
    args,
    strict: false,
    options: {
      workspace: { type: 'string' },
      port: { type: 'string' },
      trust: { type: 'boolean' },
      'print-url': { type: 'boolean' },
    },
  });
  return {
    engineFlags: [
      ...['workspace', 'port'].flatMap((name) => {
        const value = values[name];
        return typeof value === 'string' ? [`--${name}`, value] : [];
      }),
      ...(values.trust === true ? ['--trust'] : []),
    ],
    announce(outcome) {
      if (values['print-url']) process.stdout.write(`${JSON.stringify(outcome)}\n`);
      else if ('error' in outcome) process.stderr.write(`${outcome.error.message}\n`);
    },
  };
}

/** Starts the engine and opens the window on it. Closing the window quits, on every system. */
export async function runShell(args: string[]): Promise<void> {
  const { engineFlags, announce } = readLaunch(args);
  if (!app.requestSingleInstanceLock()) {
    announce({ error: ALREADY_OPEN });
    return app.exit(EXIT_STATUS[ALREADY_OPEN.code]);
  }
  app.on('second-instance', raiseWindow);

  const engine = startEngine(engineFlags, await userPath());
  let leaving = false;
  const exit = async (status: number): Promise<void> => {
    leaving = true;
    await engine.stop();
    app.exit(status);
  };
  const fail = async (headline: string, { code, message }: ErrorDescription): Promise<void> => {
    if (leaving) return;
    leaving = true;
    await app.whenReady();
    // The terminal that waited for an address will have gone.
    if (await offerRestart(headline, message))
      app.relaunch({ args: args.filter((a) => a !== '--print-url') });
    await exit(EXIT_STATUS[code]);
  };
  // Windows ends a process's children with it, so the engine is given time to clear its sandboxes.
  app.on('will-quit', (event) => {
    event.preventDefault();
    void exit(0);
  });

  let url: string;
  try {
    url = await engine.url;
  } catch (cause) {
    const error = describeError(cause);
    announce({ error });
    return fail('Taskwright could not start.', error);
  }
  announce({ url });

  await app.whenReady();
  const crashed = (message: string): Promise<void> =>
    fail('Taskwright stopped unexpectedly. What you saved is safe.', { code: 'broken', message });
  void engine.ended.then((fault) => {
    if (fault) void crashed(fault);
    else if (!leaving) app.quit();
  });
  const window = createWindow(new URL(url).origin);
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit') void crashed(`The window's process ended: ${reason}.`);
  });
  await window.loadURL(url).catch(({ code }: { code?: string }) => {
    // A reload aborts the load before it. The error's message is not shown, as it holds the token.
    if (code !== 'ERR_ABORTED' && !window.isDestroyed()) void crashed(`The page did not load: ${code}.`);
  });
}
