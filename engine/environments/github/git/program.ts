import { dirname } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { TaskwrightError } from '#shared/errors.ts';
import { type Child, startChild, type Tracker } from '../../../support/child.ts';
import { findOnPath } from '../../../support/programs.ts';

/** The first with `merge-tree --write-tree`. */
const OLDEST_GIT = '2.38';

/** Nothing of the user's or the machine's is read, and no other repository is reached. */
const ISOLATED = {
  GIT_CONFIG_NOSYSTEM: '1',
  // Git for Windows takes this name too, and refuses Node's own.
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_ATTR_NOSYSTEM: '1',
  GIT_NO_REPLACE_OBJECTS: '1',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_ALLOW_PROTOCOL: '',
  LC_ALL: 'C',
  TZ: 'UTC',
};

export interface GitOptions {
  input?: string | Buffer;
  env?: Record<string, string>;
  /** The exit codes that are an answer. By default only 0. */
  answers?: number[];
  signal?: AbortSignal;
}

export function findGit(): string {
  const program = findOnPath('git');
  if (program) return program;
  throw new TaskwrightError(
    'missing',
    `GitHub states need git ${OLDEST_GIT} or later. Install it from git-scm.com or your package manager.`,
  );
}

/** `folder` is a git directory. */
export function startGit(
  folder: string,
  args: readonly string[],
  tracker: Tracker,
  env?: GitOptions['env'],
): Promise<Child> {
  const program = findGit();
  return startChild(
    {
      words: [program, ...args],
      cwd: folder,
      env: { PATH: dirname(program), ...ISOLATED, GIT_DIR: folder, ...env },
      listens: true,
    },
    tracker,
  );
}

export async function runGit(
  folder: string,
  args: readonly string[],
  tracker: Tracker,
  { input, env, answers = [0], signal }: GitOptions = {},
): Promise<{ output: Buffer; exitCode: number }> {
  signal?.throwIfAborted();
  await using child = await startGit(folder, args, tracker, env);
  signal?.addEventListener('abort', child.kill);
  child.stdin.end(input);
  const [output, complaint] = await Promise.all([buffer(child.stdout), text(child.stderr)]).finally(() =>
    signal?.removeEventListener('abort', child.kill),
  );
  const { exitCode, stopped } = await child.ended;
  signal?.throwIfAborted();
  if (exitCode !== null && answers.includes(exitCode)) return { output, exitCode };
  throw new TaskwrightError('broken', `git ${args[0]} failed: ${complaint.trim() || stopped}`);
}
