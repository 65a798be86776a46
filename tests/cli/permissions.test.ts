import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI } from '../support/cli.ts';
import { startWithTask } from '../support/engine.ts';
import { writeFiles } from '../support/folders.ts';

// Root heeds permissions only once it has given up its capabilities.
const UNPRIVILEGED = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-all', '--inh-caps=-all'] : [];

async function startWith(files, folder, mode) {
  const { root } = await startWithTask({ 'a.txt': 'a' });
  chmodSync(join(writeFiles(root, files), folder), mode);
  onTestFinished(() => chmodSync(join(root, folder), 0o755));
  return (...args) => {
    const [program, ...rest] = [...UNPRIVILEGED, process.execPath, CLI, ...args, '--json'];
    return JSON.parse(spawnSync(program, rest, { cwd: root, encoding: 'utf8' }).stdout);
  };
}

describe.skipIf(process.platform === 'win32')('the workspace stays open', () => {
  test('after a write to a read-only task is refused', async () => {
    const cli = await startWith({}, 'tasks/job', 0o555);
    expect(cli('task', 'set', 'job', '--title', 'New').error.message).toMatch(/tasks\/job is not open/);
    expect(cli('task', 'list').tasks).toMatchObject([{ title: 'Job' }]);
  });

  test('and shows a profile that it cannot keep', async () => {
    const cli = await startWith({}, 'states/desk', 0o555);
    expect(cli('state', 'profile', 'desk@1')).toMatchObject({
      name: 'desk',
      findings: [{ items: ['a.txt'] }],
      notes: [],
    });
  });

  test('with a task that cannot be looked into', async () => {
    const cli = await startWith({ 'tasks/shut/description.md': '' }, 'tasks/shut', 0);
    const [job, shut] = cli('task', 'list').tasks;
    expect(job.problems).toEqual([]);
    expect(shut.problems[0]).toMatch(/not open to you/);
    expect(cli('state', 'check').problems).toMatchObject([{ subject: 'shut' }]);
  });

  test('with leavings that cannot be cleared', async () => {
    const cli = await startWith({ '.taskwright/run/0-0-dead/children/': '' }, '.taskwright/run/0-0-dead', 0);
    expect(cli('task', 'set', 'job', '--title', 'New').title).toBe('New');
  });
});
