import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, cliFor, spawnCli } from '../support/cli.ts';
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

  test('says that the disk is full, and leaves room for the next', async () => {
    const large = fileWith(
      'large.sql',
      "CREATE TABLE t AS SELECT repeat('x', 1000) FROM generate_series(1, 100000);",
    );
    const small = fileWith('small.sql', 'CREATE TABLE t (n int);');
    const disk = folderWith();
    const run = '"$0" "$1" $2 --json --workspace "$3" --from';
    const script = `"$0" "$1" init --workspace "$3" >&2; ${run} "$4"; echo "status $?"; ${run} "$5"`;
    const { stdout } = await promisify(execFile)('bwrap', [
      ...['--dev-bind', '/', '/', '--size', String(60 * 2 ** 20), '--tmpfs', disk],
      ...['sh', '-c', script, process.execPath, CLI, CAPTURE.join(' '), disk, large, small],
    ]);
    const [failed, next] = stdout.split(/^status [23]$/m).map((text) => JSON.parse(text));
    expect(failed.error.message).toMatch(/disk is full|No space left/);
    expect(next).toMatchObject({ name: 'shop', version: 1 });
  });
});
