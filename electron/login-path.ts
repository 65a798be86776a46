import { execFile } from 'node:child_process';

const MARK = '__TASKWRIGHT_PATH__';

/**
 * The PATH that the user has in a terminal. An app started from the Dock gets only the system's,
 * which lacks their Python. One started from a terminal keeps its own, with any virtual environment.
 */
export async function userPath(): Promise<string | undefined> {
  if (process.platform !== 'darwin' || process.env.TERM) return process.env.PATH;
  const output = await askLoginShell(`echo ${MARK}; /usr/bin/printenv PATH; echo ${MARK}`);
  const [, path, end] = output.split(MARK);
  return (end !== undefined && path?.trim()) || process.env.PATH;
}

/** Resolves to whatever was printed: start-up files may greet, fail or hang. */
function askLoginShell(command: string): Promise<string> {
  return new Promise((resolve) => {
    // An interactive shell ignores SIGTERM.
    const options = { timeout: 5000, killSignal: 'SIGKILL' } as const;
    const shell = process.env.SHELL || '/bin/zsh';
    execFile(shell, ['-ilc', command], options, (_error, stdout) => resolve(stdout)).stdin?.end();
  });
}
