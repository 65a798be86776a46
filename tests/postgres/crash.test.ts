import { once } from 'node:events';
import { chmodSync, readdirSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { cliFor, spawnCli } from '../support/cli.ts';
import { startEngine } from '../support/engine.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { lacksPostgres } from '../support/postgres.ts';
import { processesWith } from './processes.ts';

const CAPTURE = ['state', 'capture', 'shop', '--env', 'postgres'];
const UNCONFINED = { TASKWRIGHT_CONFINEMENT: 'none', TASKWRIGHT_UNCONFINED_SQL: '1' };

describe.skipIf(lacksPostgres())('a cluster', () => {
  test.each([
    ['confined', {}],
    ['unconfined', UNCONFINED],
  ])('ends with a killed engine, and the next one removes its folders: %s', async (_, more) => {
    const [{ root }, temporary] = [await startEngine(), folderWith()];
    chmodSync(temporary, 0o755);
    const env = { ...more, TMPDIR: temporary };
    const nap = `sleep 601.${process.pid}`;
    const dump = fileWith('slow.sql', `COPY (SELECT 1) TO PROGRAM '${nap}';`);
    const engine = spawnCli([...CAPTURE, '--from', dump, '--workspace', root], { env });
    onTestFinished(() => engine.kill('SIGKILL'));
    await expect.poll(() => processesWith(nap)).not.toEqual([]);

    engine.kill('SIGKILL');
    await once(engine, 'exit');
    await expect.poll(() => [...processesWith(temporary), ...processesWith(nap)]).toEqual([]);
    expect(readdirSync(temporary)).not.toEqual([]);
    expect(await cliFor(root, { env })('state', 'list')).toMatchObject({ json: { states: [] } });
    expect(readdirSync(temporary)).toEqual([]);
  });

  test('ends with an engine that is killed while its confinement is being set up', async () => {
    const { root } = await startEngine();
    const engine = spawnCli([...CAPTURE, '--from', fileWith('a.sql', 'SELECT 1;'), '--workspace', root]);
    onTestFinished(() => engine.kill('SIGKILL'));
    const servers = () => processesWith(`postgres -D ${root}/`);
    await expect.poll(servers, { interval: 1 }).not.toEqual([]);
    engine.kill('SIGKILL');
    await once(engine, 'exit');
    await expect.poll(servers).toEqual([]);
  });
});
