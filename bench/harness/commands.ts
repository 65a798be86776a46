import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { packagePath } from '#engine/support/package.ts';

const PEAK_MEMORY = new URL('peak-memory.mjs', import.meta.url).href;

export const CLI = packagePath('dist', 'cli', 'main.js');

export interface Cost {
  ms: number;
  peakMb: number;
}

/** Runs a line of `sh`, in which `args` are $1 and on. Resolves to its standard error. */
export async function sh(line: string, ...args: string[]): Promise<string> {
  const { stderr } = await promisify(execFile)('sh', ['-c', line, 'sh', ...args], { maxBuffer: 2 ** 26 });
  return stderr;
}

export async function node(...args: string[]): Promise<Cost> {
  const start = performance.now();
  // A process inherits its parent's peak, so a shell stands between. With --json, errors are on stdout.
  const output = await sh('"$@" >&2; exit $?', process.execPath, '--import', PEAK_MEMORY, ...args);
  const ms = performance.now() - start;
  const peaks = [...output.matchAll(/^peak-kilobytes (\d+)$/gm)].map(([, size]) => Number(size));
  if (peaks.length === 0) throw new Error(`No peak memory was reported by: ${args.join(' ')}`);
  return { ms, peakMb: (Math.max(...peaks) * 1024) / 1e6 };
}

/** Runs the built command line on a workspace. Rejects if it fails. */
export const taskwright = (workspace: string, ...args: string[]): Promise<Cost> =>
  node(CLI, ...args, '--workspace', workspace, '--json');
