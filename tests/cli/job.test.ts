import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cliFor, runCli } from '../support/cli.ts';
import { cliHere } from '../support/cli-here.ts';
import { move, write } from '../support/engine.ts';
import { fileWith, folderWith, storedFiles, writeFiles } from '../support/folders.ts';
import { lacks, programPath } from '../support/programs.ts';

const SOLUTION = [move('inbox/a.txt', 'paid/a.txt'), write('total.txt', 'Total: 12\n')];
const callsOf = (steps) => fileWith('calls.json', JSON.stringify(steps));
const statuses = ({ json }) => json.tasks[0].gates.slice(0, 3).map(({ status }) => status);

/** With `options`, each command is a process of the built program. */
async function start(options) {
  const root = join(folderWith(), 'workspace');
  const cli = options ? cliFor(root, options) : cliHere(root);
  const source = folderWith({ 'inbox/a.txt': 'Amount: 12', 'inbox/b.txt': 'Unpaid', 'paid/': '' });
  const instruction = fileWith(
    'i.md',
    Buffer.from('\ufeffMove `inbox/a.txt` to `paid/`.\r\nWrite "Total: N" in `total.txt`.', 'utf16le'),
  );
  await cli('init');
  await cli('state', 'capture', 'desk', '--env', 'filesystem', '--from', source);
  const made = await cli(
    'task',
    'new',
    'money/pay',
    '--state',
    'desk',
    '--instruction',
    instruction,
    '--solution',
    callsOf(SOLUTION),
  );
  return { root, cli, source, task: made.json };
}

describe.skipIf(lacks('python'))('the command line', () => {
  test('does the whole job, and the export runs with nothing of ours', async () => {
    const { cli, source, task } = await start({});
    expect(readFileSync(join(task.path, 'description.md'), 'utf8')).toMatch(/^Move.*\nWrite/);
    expect(await cli('verifier', 'draft', task.id)).toMatchObject({
      status: 0,
      json: { path: join(task.path, 'verify.py') },
    });

    const verified = await cli('verify', task.id, '--calls', callsOf(SOLUTION), callsOf([]));
    expect(verified).toMatchObject({
      status: 1,
      json: { results: [{ verdict: 'pass' }, { verdict: 'fail' }] },
    });
    const out = folderWith();
    const exporting = ['export', '--all', '--format', 'mcpmark', '--out', out];
    expect(await cli(...exporting)).toMatchObject({ status: 1, json: { error: { code: 'refused' } } });
    expect(readdirSync(out)).toEqual([]);

    expect(await cli('validate', task.id)).toMatchObject({
      status: 0,
      json: { tasks: [{ id: task.id, valid: true }] },
    });
    expect((await cli('task', 'show', task.id)).json.status).toBe('valid');
    const [first] = (await cli(...exporting)).json.exported;
    const meta = JSON.parse(readFileSync(join(first.path, 'meta.json'), 'utf8'));
    expect(first.path).toBe(join(out, 'tasks/filesystem/standard', meta.category_id, meta.task_id));
    expect(first.statePath).toBe(join(out, 'test_environments', meta.category_id));
    expect(existsSync(join(first.path, 'solution.yaml'))).toBe(false);
    const alone = spawnSync(programPath('python'), [join(first.path, 'verify.py')], {
      env: { ...process.env, FILESYSTEM_TEST_DIR: first.statePath },
      encoding: 'utf8',
    });
    expect(alone).toMatchObject({ status: 1, stdout: expect.stringContaining('FAIL'), stderr: '' });

    // A new version of the state leaves the task valid until it moves there, and then has its own category.
    await cli('state', 'capture', 'desk', '--env', 'filesystem', '--from', writeFiles(source, { more: '' }));
    expect((await cli('task', 'list')).json.tasks).toMatchObject([{ status: 'valid' }]);
    expect((await cli('task', 'set', task.id, '--state', 'desk')).json.status).toBe('draft');
    expect((await cli(...exporting, '--draft')).status).toBe(0);
    expect(readdirSync(join(out, 'test_environments'))).toHaveLength(2);
  });

  test('shows what a version changed, and all that a scan found', async () => {
    const { root, cli } = await start();
    const said = async (...args) => (await runCli([...args, '--workspace', root])).stdout;
    const capture = ['state', 'capture', 'desk', '--env', 'filesystem', '--from'];
    expect((await cli(...capture, 'desk@1')).json.error.message).toContain('give "state:desk@1"');
    const addresses = Array.from({ length: 12 }, (_, n) => `person${n}@example.org`);
    await cli(...capture, 'state:desk@1', '--calls', callsOf([write('inbox/b.txt', addresses.join('\n'))]));

    expect(await said('state', 'diff', 'desk@1', 'desk@2', '--lines')).toContain(
      'edited inbox/b.txt\n  - Unpaid\n  + person0@example.org\n',
    );
    expect(await said('task', 'list')).toContain('old state version');
    expect(await said('state', 'scan', 'desk')).toContain('and 2 more\nGive --all');
    expect((await said('state', 'scan', 'desk', '--all')).match(/person\d+@example.org/g)).toEqual(addresses);

    const edit = callsOf([write('inbox/b.txt', ['x', 'y', ...addresses.slice(2)].join('\n'))]);
    await cli('state', 'capture', 'desk', '--from', 'state:desk', '--calls', edit);
    expect(await said('state', 'diff', 'desk@2', 'desk@3', '--lines')).toContain(
      `b.txt\n  - ${addresses[0]}\n  + x\n  - ${addresses[1]}\n  + y\n1 change`,
    );
  });

  test('names the gate that a faulty task fails', async () => {
    const { cli, task } = await start();
    expect(statuses(await cli('validate', '--all'))).toEqual(['fail', 'skipped', 'skipped']);
    for (const [source, expected] of [
      ['pass', ['pass', 'fail', 'pass']],
      ['raise SystemExit(1)', ['pass', 'pass', 'fail']],
      ['import os; open(os.environ["FILESYSTEM_TEST_DIR"] + "/total.txt")', ['pass', 'fail', 'pass']],
      ['def (', ['fail', 'fail', 'fail']],
    ]) {
      await cli('task', 'set', task.id, '--verifier', fileWith('v.py', source));
      const result = await cli('validate', '--all');
      expect([result.status, statuses(result)]).toEqual([1, expected]);
    }
  });

  test('shows a step that failed, even if the solution passes', async () => {
    const { cli, task } = await start();
    const [solution, verifier] = [callsOf([move('typo', 'b')]), fileWith('v.py', 'pass')];
    await cli('task', 'set', task.id, '--solution', solution, '--verifier', verifier);
    expect((await cli('validate', task.id)).json.tasks[0].gates[2]).toMatchObject({
      status: 'warn',
      faults: [{ evidence: [expect.stringContaining('Step 1, move_file, failed')] }],
    });
  });

  test('keeps a script with its calls', async () => {
    const { cli, task } = await start();
    const script =
      'from taskwright import *\ncall("write_file", path=variables["root"] + "/n", content=str(6 * 7))';
    const { json } = await cli('task', 'set', task.id, '--script', fileWith('s.py', script));
    expect(json).toMatchObject({ solution: [write('n', '42')], files: { 'solve.py': { text: script } } });
  });
});

test('bad usage and bad input exit with 2, name the cause, and change nothing', async () => {
  const { root, cli, task } = await start();
  const before = storedFiles(root);
  const good = fileWith('good.md', 'Changed.');
  for (const [args, cause] of [
    [['frobnicate'], /unknown command/],
    [['task', 'new', 'b'], /--state.*\nSee "taskwright task new --help"/],
    [['state', 'capture', 'other', '--from', 'empty'], /new state, so give --env/],
    [['export', '--status', 'approved', '--format', 'bundle', '--out', folderWith()], /No task matches/],
    [['task', 'new', '../x', '--state', 'desk', '--instruction', good], /cannot be a task's id/],
    [['task', 'new', 'b', '--state', 'gone', '--instruction', good], /no state "gone".*desk/],
    [['task', 'new', 'b', '--state', 'desk', '--instruction', root], /is a folder/],
    [
      ['task', 'set', task.id, '--instruction', good, '--solution', fileWith('broken.yaml', '- [')],
      /broken.yaml/,
    ],
    [['task', 'set', task.id], /at least one/],
    [['verify', task.id, '--calls', 'gone.yaml'], /gone.yaml does not exist/],
    [['task', 'set', task.id, '--instruction', good, '--solution', ''], /--solution is empty/],
    [['validate'], /--all/],
    [['validate', '--all', '--version'], /unknown option '--version'/],
    [['task', 'show', 'gone', '-Very'], /unknown option/],
    [['validate', task.id, 'gone'], /no task "gone"/],
    [['export', '--all', '--format', 'pdf', '--out', 'x'], /no format "pdf"/],
    [['export', '--all', '--format', 'mcpmark', '--draft', '--out', root], /workspace's own/],
  ]) {
    expect(await cli(...args)).toMatchObject({
      status: 2,
      json: { error: { message: expect.stringMatching(cause) } },
    });
  }
  expect(storedFiles(root)).toEqual(before);
  const plain = await runCli(['task', 'list'], { cwd: folderWith() });
  expect(plain).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('taskwright init') });
});

test('with no Python, what needs it exits with 3 and says how to get it', async () => {
  const { cli, task } = await start({ env: { PATH: folderWith() } });
  await cli('task', 'set', task.id, '--verifier', fileWith('v.py', 'pass'));
  expect(await cli('validate', '--all')).toMatchObject({
    status: 3,
    json: { error: { message: expect.stringMatching(/Install Python/) } },
  });
  const { json } = await cli('doctor');
  expect(json.findings).toContainEqual(
    expect.objectContaining({ name: 'Python', ok: false, remedy: expect.any(String) }),
  );
});

test('an export never replaces what it did not write', async () => {
  const { cli } = await start();
  const exporting = ['export', '--all', '--format', 'mcpmark', '--draft', '--out', folderWith()];
  const [{ path }] = (await cli(...exporting)).json.exported;
  expect((await cli(...exporting)).status).toBe(0);
  writeFiles(path, { 'meta.json': '{}' });
  expect(await cli(...exporting)).toMatchObject({
    status: 1,
    json: { error: { message: expect.stringMatching(/did not write/) } },
  });
});

test('an export leaves no copy in the suite that the task has left', async () => {
  const { cli, task } = await start();
  const exporting = ['export', '--all', '--format', 'mcpmark', '--draft', '--out', folderWith()];
  const [standard] = (await cli(...exporting)).json.exported;
  await cli('task', 'set', task.id, '--difficulty', 'easy');
  const [easy] = (await cli(...exporting)).json.exported;
  expect([standard.path, easy.path].map(existsSync)).toEqual([false, true]);
});
