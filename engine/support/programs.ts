import { type ExecFileOptions, execFile, spawnSync } from 'node:child_process';
import { lstatSync, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';

const ANSWER_MS = 20_000;
/** Until Apple's developer tools are installed, running one of these opens a dialog that offers them. */
const APPLES_STUBS = ['/usr/bin/git', '/usr/bin/python3'];

/**
 * Every program of that name, in PATH's order. Relative entries are passed over: they could lead into a workspace.
 * So could a bare name, which Windows looks for in the current folder first.
 */
export function allOnPath(name: string, platform = process.platform): string[] {
  const file = platform === 'win32' && !/\.exe$/i.test(name) ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? '').split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, '$1'));
  return [...new Set(folders)]
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, file))
    .filter((path) => isProgram(path, platform));
}

export const findOnPath = (name: string): string | undefined => allOnPath(name)[0];

/** What a program prints, with no console window on Windows. It rejects if the program fails. */
export async function askProgram(
  file: string,
  args: readonly string[],
  options: Pick<ExecFileOptions, 'cwd' | 'env' | 'timeout'> = {},
): Promise<string> {
  return (await promisify(execFile)(file, args, { timeout: ANSWER_MS, windowsHide: true, ...options }))
    .stdout;
}

function isProgram(path: string, platform: NodeJS.Platform): boolean {
  if (platform === 'darwin' && APPLES_STUBS.includes(path) && !hasApplesTools()) return false;
  try {
    // What the Microsoft Store installs is a kind of link that cannot be followed, only run.
    return !(platform === 'win32' ? lstatSync : statSync)(path).isDirectory();
  } catch {
    return false;
  }
}

let applesTools = false;
const hasApplesTools = (): boolean =>
  (applesTools ||= spawnSync('/usr/bin/xcode-select', ['-p']).status === 0);
