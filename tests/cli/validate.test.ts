import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { apiFor } from '#engine/api/router.ts';
import { finish } from '#shared/job.ts';
import { startVictim } from '../crashes/victim.ts';
import { cliFor } from '../support/cli.ts';
import { cliHere } from '../support/cli-here.ts';
import { startWithTask, write } from '../support/engine.ts';
import { fileWith, folderWith, writeFiles } from '../support/folders.ts';
import { lacks, programPath } from '../support/programs.ts';

const LAX = 'import os, sys\nsys.exit(not os.path.exists(os.environ["FILESYSTEM_TEST_DIR"] + "/b.txt"))';
const start = () =>
  startWithTask(
    { 'a.txt': 'a' },
    { instruction: 'Write 42 to b.txt.', solution: [write('b.txt', '42')], verifier: LAX },
  );

describe.skipIf(lacks('python'))('validate', () => {
  test('shards cover every task once, and JUnit holds any text as text', async () => {
    const { api, root } = await startWithTask(
      { a: 'a' },
      { solution: [], verifier: 'print("FAIL <a>&\\x01: ]]>"); exit(1)' },
    );
    for (const id of ['b', 'c/d']) await api.task.create({ id });
    const [cli, junit] = [cliFor(root), join(folderWith(), 'new/junit.xml')];
    const shard = async (which) => (await cli('validate', '--all', '--shard', which, '--junit', junit)).json;
    expect((await shard('2/2')).tasks.map(({ id }) => id)).toEqual(['c/d']);
    expect((await shard('3/2')).error.code).toBe('bad-input');
    const filtered = async (...args) => (await cliHere(root)('validate', ...args)).json;
    expect((await filtered('--search', 'c/d')).tasks.map(({ id }) => id)).toEqual(['c/d']);
    expect((await filtered('--all', '--tag', 'typo')).error.code).toBe('not-found');
    expect((await filtered('b', '--status', 'draft')).error.code).toBe('bad-input');
    // A new task moves no other.
    await api.task.create({ id: 'a' });
    expect((await shard('1/2')).tasks.map(({ id }) => id)).toEqual(['a', 'b', 'job']);

    const read = `import sys, xml.etree.ElementTree as x; print(x.parse(sys.argv[1]).find("*[@name='job']/*[@name='solution-passes']/failure").text)`;
    expect(
      execFileSync(programPath('python'), ['-X', 'utf8', '-c', read, junit], { encoding: 'utf8' }),
    ).toContain('<a>&\ufffd: ]]>');
  });

  test('examples and waivers are added by command', async () => {
    const cli = cliHere((await start()).root);
    const faults = async () =>
      (await cli('validate', 'job')).json.tasks[0].gates.flatMap((gate) => gate.faults);
    await cli(
      'example',
      'add',
      'job',
      '--label',
      'wrong',
      '--calls',
      fileWith('off-by-one.json', JSON.stringify([write('b.txt', '41')])),
    );
    const found = await faults();
    const waive = (...some) =>
      cli(
        'waive',
        'job',
        ...some.flatMap(({ cause, place }) => ['--cause', cause, '--place', place]),
        '--reason',
        'Known.',
      );
    const [survivors, second, third] = found.filter(({ kind }) => kind === 'survivors');
    expect(
      (
        await waive(
          third,
          found.find(({ kind }) => kind === 'failure'),
        )
      ).status,
    ).toBe(2);
    expect((await waive({ ...third, place: 'nowhere' })).status).toBe(2);
    const blank = await cli('waive', 'job', '--cause', survivors.cause, '--reason', ' ');
    expect(blank.json.error.message).toContain('Say why');
    expect((await waive(survivors, second)).status).toBe(0);
    expect((await faults()).filter(({ waiver }) => waiver)).toMatchObject([
      { cause: survivors.cause },
      { cause: second.cause },
    ]);
  });
});

describe.skipIf(lacks('python'))('with no confinement', () => {
  const env = { TASKWRIGHT_CONFINEMENT: 'none' };

  test("the user's own code runs, and someone else's needs --trust", async () => {
    const { root, task, api } = await start();
    const [cli, calls] = [cliFor(root, { env }), fileWith('c.json', JSON.stringify(task.solution))];
    expect((await cli('validate', 'job')).json.tasks[0].confinement).toBe('none');

    writeFiles(task.path, { 'verify.py': `${LAX}\n# Pulled from git.` });
    const refused = {
      status: 3,
      json: { error: { code: 'untrusted', message: expect.stringMatching(/verify.py.*--trust/) } },
    };
    expect(await cli('validate', 'job')).toMatchObject(refused);
    expect((await cli('verify', 'job', '--calls', calls, '--trust')).status).toBe(0);
    const studio = await startVictim(root, env, [], ['--trust']);
    const strangers = await studio.api.task.untrusted({ id: 'job' });
    await studio.end('SIGTERM');
    expect(strangers).toEqual([]);

    // An edit does not make it the user's own. A confirmation does.
    const { hash, text } = (await api.task.show({ id: 'job' })).files['verify.py'];
    await api.task.update({ id: 'job', files: [{ name: 'verify.py', text: `${text}.`, replaces: hash }] });
    expect(await cli('verify', 'job', '--calls', calls)).toMatchObject(refused);
    await api.task.trust({ id: 'job' });
    expect((await cli('verify', 'job', '--calls', calls)).status).toBe(0);
  });

  test('among several tasks, the refusal names the task and comes before any work', async () => {
    const { root, task, api } = await start();
    await api.task.create({ id: 'first' });
    writeFiles(task.path, { 'verify.py': `${LAX}\n# From a stranger.` });
    const { status, json } = await cliFor(root, { env })('validate', '--all');
    expect([status, json.error.message]).toEqual([3, expect.stringContaining('verify.py of the task "job"')]);
    expect((await api.task.show({ id: 'first' })).report).toBeFalsy();
  });

  test('starter tasks need no confirmation, and a leftover child is still an error', async () => {
    const cli = cliFor(folderWith(), { env: { ...env, TASKWRIGHT_CONFIG_DIR: folderWith() } });
    await cli('init', '--starter');
    const verdict = async () =>
      (await cli('verify', 'run-the-payroll', '--calls', fileWith('c.json', '[]'))).json.results[0];
    expect(await verdict()).toMatchObject({ verdict: 'fail' });
    await cli(
      'task',
      'set',
      'run-the-payroll',
      '--verifier',
      fileWith('v.py', 'import subprocess; subprocess.Popen(["sleep", "60"])'),
    );
    expect(await verdict()).toMatchObject({ error: { message: 'It left a process running.' } });
  });

  test('the agent runs no Python until Settings allow it', async ({ onTestFinished }) => {
    const { engine, api } = await start();
    Object.assign(process.env, env);
    onTestFinished(() => delete process.env.TASKWRIGHT_CONFINEMENT);
    const run = () =>
      finish(
        apiFor(engine, { kind: 'agent', name: 'model' }).script.run({ task: 'job', source: 'print(1)' }),
      );
    await expect(run()).rejects.toMatchObject({ code: 'forbidden' });
    await api.settings.save({ agentRunsUnconfined: true });
    expect((await run()).output).toBe('1\n');
  });
});
