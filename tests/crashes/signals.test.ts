import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { identify, isRunning, reap } from '#engine/support/processes.ts';
import { finish } from '#shared/job.ts';
import { cliFor, spawnCli } from '../support/cli.ts';
import { startEngine, startWithTask } from '../support/engine.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { lacks } from '../support/programs.ts';

async function reopen(root) {
  const { api, engine } = await startEngine({ root });
  expect(await finish(api.state.check())).toMatchObject({ ok: true });
  await engine.close();
  expect(readdirSync(join(root, '.taskwright/run'))).toEqual([]);
}

test('commands that run at once lose no write', async () => {
  const { api, root } = await startEngine();
  const captures = [1, 2, 3, 4, 5].map((n) =>
    cliFor(root)('state', 'capture', 'desk', '--env', 'filesystem', '--from', folderWith({ n: String(n) })),
  );
  const digests = (await Promise.all(captures)).map(({ json }) => json.digest);
  const { versions } = await api.state.show({ name: 'desk' });
  expect(versions.map(({ digest }) => digest).sort()).toEqual(digests.sort());
});

test('a note that names process 1 as a child ends nothing', () => {
  using kill = vi.spyOn(process, 'kill').mockReturnValue(true);
  reap(identify(1));
  expect(kill).not.toHaveBeenCalled();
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
