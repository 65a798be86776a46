import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { identify, isRunning } from '#engine/support/processes.ts';
import { finish } from '#shared/job.ts';
import { cliFor, runCli, spawnCli } from '../support/cli.ts';
import { startEngine, startWithTask } from '../support/engine.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';

/** Loaded before the command line: kills it just before its nth rename, which is how every write lands. */
const KILLER = `
  import fs from 'node:fs';
  import { syncBuiltinESMExports } from 'node:module';
  const rename = fs.renameSync;
  let left = Number(process.env.RENAMES);
  fs.renameSync = (...args) => (left-- === 0 ? process.kill(process.pid, 'SIGKILL') : rename(...args));
  syncBuiltinESMExports();
`;

async function killedAfter(renames, args) {
  const env = {
    NODE_OPTIONS: `--import ${pathToFileURL(fileWith('killer.mjs', KILLER))}`,
    RENAMES: String(renames),
  };
  return (await runCli(args, { env })).status === null;
}

async function reopen(root) {
  const { api, engine } = await startEngine({ root });
  expect(await finish(api.state.check())).toMatchObject({ ok: true });
  const [{ tasks }, { states }] = [await api.task.list(), await api.state.list()];
  const task = tasks[0] && (await api.task.show({ id: tasks[0].id }));
  await engine.close();
  expect(readdirSync(join(root, '.taskwright/run'))).toEqual([]);
  return { task, states };
}

test('a kill at any step of an edit leaves all of it or none', async () => {
  const { engine, root } = await startWithTask({ a: 'a' }, { instruction: 'start', verifier: 'start' });
  await engine.close();
  const outcomes = new Set();
  for (let step = 0, killed = true; killed; step++) {
    const file = fileWith('text', `step${step}`);
    killed = await killedAfter(step, [
      'task',
      'set',
      'job',
      '--instruction',
      file,
      '--verifier',
      file,
      '--workspace',
      root,
    ]);
    const { files } = (await reopen(root)).task;
    expect(files['verify.py'].text).toBe(files['description.md'].text);
    if (killed) outcomes.add(files['verify.py'].text === `step${step}` ? 'all' : 'none');
  }
  expect([...outcomes]).toEqual(['none', 'all']);
});

test('a kill at any step of a capture leaves whole versions only', async () => {
  const { engine, root } = await startEngine();
  await engine.close();
  let versions = [];
  for (let step = 0, killed = true; killed; step++) {
    const from = folderWith({ a: `a${step}`, 'b/c': `c${step}` });
    killed = await killedAfter(step, [
      'state',
      'capture',
      'desk',
      '--env',
      'filesystem',
      '--from',
      from,
      '--workspace',
      root,
    ]);
    versions = (await reopen(root)).states[0]?.versions ?? [];
    expect(versions.filter(({ items }) => items !== 2)).toEqual([]);
  }
  expect(versions.length).toBeGreaterThan(1);
});

test('commands that run at once lose no write', async () => {
  const { api, root } = await startEngine();
  const captures = [1, 2, 3, 4, 5].map((n) =>
    cliFor(root)('state', 'capture', 'desk', '--env', 'filesystem', '--from', folderWith({ n: String(n) })),
  );
  const digests = (await Promise.all(captures)).map(({ json }) => json.digest);
  const { versions } = await api.state.show({ name: 'desk' });
  expect(versions.map(({ digest }) => digest).sort()).toEqual(digests.sort());
});

describe.skipIf(lacks('python'))('a verifier that is still running', () => {
  test.each(['SIGKILL', 'SIGINT', 'SIGHUP'])(
    'is gone once its engine has had %s and the next has started',
    async (signal) => {
      const { engine, root } = await startWithTask({ a: 'a' }, { verifier: 'import time; time.sleep(100)' });
      await engine.close();
      const command = spawnCli([
        'verify',
        'job',
        '--calls',
        fileWith('none.yaml', '[]'),
        '--workspace',
        root,
      ]);
      const children = () =>
        readdirSync(join(root, '.taskwright/run'))
          .map((run) => join(root, '.taskwright/run', run, 'children'))
          .flatMap((folder) => (existsSync(folder) ? readdirSync(folder) : []));
      await expect.poll(children).toHaveLength(1);
      const [child] = children();

      command.kill(signal);
      expect((await once(command, 'exit'))[0]).toBe(signal === 'SIGKILL' ? null : 130);
      await reopen(root);
      await expect.poll(() => isRunning(child)).toBe(false);
    },
  );
});

test('a process is not taken for an earlier one with its id', () => {
  expect(isRunning(identify(process.pid))).toBe(true);
  expect(isRunning(`${process.pid}-1`)).toBe(false);
});
