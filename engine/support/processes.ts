import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { errnoOf } from './system-errors.ts';

const UNKNOWN = 'unknown';

/** For `spawn`: in a group of its own, or on Windows, which has none, without a console window. */
export const APART = { detached: process.platform !== 'win32', windowsHide: true };

/** Names a process so that a later one with the same id is not taken for it: `<pid>-<start time>`. */
export function identify(pid: number): string {
  return `${pid}-${startTime(pid) ?? UNKNOWN}`;
}

export function isRunning(identity: string): boolean {
  const { pid, started } = parseIdentity(identity);
  if (!(pid > 0)) return false;
  if (started !== UNKNOWN) return startTime(pid) === started;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errnoOf(error) === 'EPERM';
  }
}

/** Ends a process that was left behind, but only if it is certainly the same one. */
export function reap(identity: string): void {
  const { pid, started } = parseIdentity(identity);
  if (started !== UNKNOWN && isRunning(identity)) killTree(pid);
}

/** Ends a process, and its group if it leads one. */
export function killTree(pid: number): void {
  if (process.platform === 'win32') {
    const taskkill = join(process.env.SYSTEMROOT ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    if (spawnSync(taskkill, ['/pid', String(pid), '/t', '/f'], { windowsHide: true }).status !== 0)
      signal(pid);
  } else if (!killGroup(pid)) {
    signal(pid);
  }
}

/** Ends whatever remains of the group that `pid` led. */
export function killGroup(pid: number, how: NodeJS.Signals = 'SIGKILL'): boolean {
  return process.platform !== 'win32' && signal(-pid, how);
}

/** The identities of all that a process has started. None on Windows, where `killTree` finds them. */
export function descendantsOf(pid: number): string[] {
  return childrenOf(pid).flatMap((child) => [identify(child), ...descendantsOf(child)]);
}

function childrenOf(pid: number): number[] {
  const numbers = (text = ''): number[] => (text.match(/\d+/g) ?? []).map(Number);
  if (process.platform === 'win32') return [];
  if (process.platform !== 'linux')
    return numbers(spawnSync('/usr/bin/pgrep', ['-P', String(pid)], { encoding: 'utf8' }).stdout ?? '');
  try {
    const threads = readdirSync(`/proc/${pid}/task`);
    return threads.flatMap((id) => numbers(readFileSync(`/proc/${pid}/task/${id}/children`, 'utf8')));
  } catch {
    return [];
  }
}

function signal(target: number, how: NodeJS.Signals = 'SIGKILL'): boolean {
  // 0 is our own group, 1 is the system's first process, and -1 is every process. None is a child.
  if (Math.abs(target) <= 1) return false;
  try {
    return process.kill(target, how);
  } catch {
    return false;
  }
}

function parseIdentity(identity: string): { pid: number; started: string } {
  const [pid, started = UNKNOWN] = identity.split('-');
  return { pid: Number(pid), started };
}

function startTime(pid: number): string | undefined {
  if (process.platform === 'win32') return undefined;
  if (process.platform !== 'linux') {
    const { stdout } = spawnSync('ps', ['-o', 'lstart=', '-p', String(pid)], {
      encoding: 'utf8',
      env: { PATH: '/bin:/usr/bin', TZ: 'UTC' },
    });
    return stdout?.replace(/\W/g, '') || undefined;
  }
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? undefined : fields[19];
  } catch {
    return undefined;
  }
}
