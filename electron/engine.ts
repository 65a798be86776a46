import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { app } from 'electron';
import { type ErrorDescription, TaskwrightError } from '#shared/errors.ts';
import type { KeychainRequest } from '#shared/shell.ts';
import { answerKeychain } from './keychain.ts';

const START_LIMIT_MS = 60_000;
const STOP_LIMIT_MS = 5000;
const LAST_WORDS = 1500;

export interface Engine {
  /** The studio's address, with its token. Rejects with the reason if the engine does not start. */
  url: Promise<string>;
  /** Resolves when the process has gone: to what went wrong, or to null if it was told to stop. */
  ended: Promise<string | null>;
  stop(): Promise<void>;
}

/** Runs `taskwright studio` with Electron's own executable as Node. */
export function startEngine(flags: string[], path: string | undefined): Engine {
  // Python and the MCP servers cannot read inside the archive, so the engine lives beside it.
  const root = app.getAppPath().replace(/\.asar$/, '.asar.unpacked');
  const child = fork(join(root, 'dist', 'cli', 'main.js'), ['studio', '--no-open', '--json', ...flags], {
    // Without ELECTRON_NO_ASAR, an .asar file in a state would be read as a folder.
    env: { ...process.env, PATH: path, ELECTRON_RUN_AS_NODE: '1', ELECTRON_NO_ASAR: '1' },
    execArgv: [],
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  child.on('message', async (request: KeychainRequest) => {
    const reply = await answerKeychain(request);
    // The callback takes the error of a channel that has closed meanwhile: `ended` reports that.
    child.send(reply, () => {});
  });

  let stopping = false;
  const ended = watch(child).then((fault) => (stopping ? null : fault));
  return {
    url: readUrl(child, ended),
    ended,
    async stop() {
      stopping = true;
      if (child.connected) child.disconnect();
      const timer = setTimeout(() => child.kill('SIGKILL'), STOP_LIMIT_MS);
      await ended;
      clearTimeout(timer);
    },
  };
}

function watch(child: ChildProcess): Promise<string | null> {
  let lastWords = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    process.stderr.write(text);
    lastWords = (lastWords + text).slice(-LAST_WORDS);
  });
  return new Promise((resolve) => {
    child.on('error', (error) => resolve(`The engine could not be run: ${error.message}`));
    child.once('exit', (status, signal) => {
      if (status === 0) return resolve(null);
      const how = signal ? `was ended by ${signal}` : `exited with status ${status}`;
      const report = (): void => resolve(`The engine ${how}.\n\n${lastWords}`.trim());
      // Its output may still be on the way, or be held open for good by a process that it left.
      child.once('close', report);
      setTimeout(report, 500).unref();
    });
  });
}

function readUrl(child: ChildProcess, ended: Promise<string | null>): Promise<string> {
  return new Promise((resolve, reject) => {
    const fail = (message: string): void => reject(new TaskwrightError('broken', message));
    setTimeout(fail, START_LIMIT_MS, 'The engine did not answer within a minute.').unref();
    void ended.then((fault) => fail(fault ?? 'The engine stopped before it was ready.'));
    if (!child.stdout) return;
    createInterface({ input: child.stdout }).on('line', (line) => {
      const { url, error } = parseAnnouncement(line);
      if (url) resolve(url);
      if (error) reject(new TaskwrightError(error.code, error.message));
    });
  });
}

/** A module preloaded through NODE_OPTIONS may print lines of its own. */
function parseAnnouncement(line: string): { url?: string; error?: ErrorDescription } {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return {};
  }
}
