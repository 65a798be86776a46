import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { ROOT } from '../setup/checkout.ts';
import { cliFor } from '../support/cli.ts';
import { folderWith } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';
import { expectStudio, INSTALL_MS, npm, run, STARTER_TASK, starting } from './installed.ts';

// The global install is the one that npm gets wrong by itself: see scripts/setup/global-link.mjs.
test.skipIf(lacks('git', 'python') || process.platform === 'win32')(
  'installed globally from a git URL, it opens the studio and validates a task',
  { timeout: INSTALL_MS },
  async () => {
    const [repository, prefix, workspace] = [folderWith(), folderWith(), folderWith()];
    // The files as they are now, whether or not they are committed.
    const env = { GIT_DIR: repository, GIT_CONFIG_GLOBAL: '/dev/null' };
    await run('git', ['init', '--bare'], { env });
    const git = (...args) => run('git', ['--work-tree', ROOT, ...args], { cwd: ROOT, env });
    await git('add', '--all');
    await git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'All');

    const url = `git+${pathToFileURL(repository)}`;
    await npm(['install', '--global', '--prefix', prefix, '--prefer-offline', url], workspace);

    const start = starting(join(prefix, 'bin', 'taskwright'));
    const cli = cliFor(workspace, { start, cwd: workspace });
    await cli('init', '--starter');
    expect(await cli('validate', STARTER_TASK)).toMatchObject({
      status: 0,
      json: { tasks: [{ valid: true }] },
    });
    await expectStudio(start, workspace);
  },
);
