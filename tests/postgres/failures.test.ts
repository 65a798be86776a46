import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { clusterOf } from '#engine/environments/postgres/live-database.ts';
import { snapshotOf } from '#engine/environments/postgres/snapshot-of.ts';
import { Database, databaseOf } from '#engine/environments/shapes/tables/database.ts';
import { quietJob } from '#engine/support/job.ts';
import { killTree } from '#engine/support/processes.ts';
import { EXPERT } from '../support/engine.ts';
import { fileWith } from '../support/folders.ts';
import { endOf, lacksPostgres, sql, startWithDatabase } from '../support/postgres.ts';
import { processesWith } from './processes.ts';

const broken = (words) => ({ code: 'broken', message: expect.stringMatching(words) });

function withObject(snapshot, kind, name, sql) {
  const { entries, objects } = databaseOf(snapshot);
  const object = { path: `(database)/${kind}s/${name}`, kind, name, sql };
  return {
    snapshot: snapshotOf(new Database([...entries.values(), object], objects)),
    transcript: { calls: [] },
  };
}

/** A job that is cancelled a moment after it reports this. */
function cancelledAt(isTime) {
  const stopper = new AbortController();
  return {
    signal: stopper.signal,
    report: (progress) => isTime(progress) && setTimeout(() => stopper.abort(), 20),
  };
}

describe.skipIf(lacksPostgres())('a PostgreSQL sandbox', () => {
  test('says what has gone wrong with it, and works again after a reset', async () => {
    const { open, initial } = await startWithDatabase();
    const sandbox = await open();
    const { instance } = sandbox;
    const cluster = clusterOf(instance);
    const expectMended = async () => {
      const { snapshot } = await endOf(sandbox, 'DELETE FROM visits');
      expect(databaseOf(initial).diff(databaseOf(snapshot))).toMatchObject([{ rows: { removed: 4 } }]);
    };

    await expectMended();
    await using holder = await cluster.connect('');
    await holder.rows('BEGIN; LOCK orders');
    await expect(sandbox.snapshot()).rejects.toMatchObject(broken(/still open has locked orders/));
    await expectMended();

    await instance.perform(['ALTER ROLE postgres NOLOGIN']);
    await expect(sandbox.snapshot()).rejects.toMatchObject(broken(/"postgres" is not permitted to log in/));
    await expectMended();

    await using watcher = await cluster.connect();
    const call = sandbox.call(sql('SELECT pg_sleep(600)'), EXPERT, quietJob().signal).catch((error) => error);
    await expect
      .poll(() => watcher.rows("SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'"))
      .toHaveLength(1);
    for (const pid of processesWith(`postgres -D ${cluster.data.path} `)) killTree(pid);
    expect(await call).toMatchObject(broken(/PostgreSQL cannot be reached/));
    await expect(sandbox.snapshot()).rejects.toMatchObject(broken(/PostgreSQL cannot be reached/));
    await expectMended();

    await expect(
      sandbox.load(withObject(initial, 'extension', 'absent', 'CREATE EXTENSION absent')),
    ).rejects.toMatchObject({
      code: 'missing',
      message: expect.stringMatching(/needs the extension "absent".*Install it/),
    });
    await expect(
      sandbox.load(withObject(initial, 'view', 'odd', 'CREATE VIEW odd AS NONSENSE')),
    ).rejects.toMatchObject(broken(/cannot restore the view odd: syntax error.*\nCREATE VIEW odd/));
    await expect(sandbox.snapshot()).rejects.toMatchObject(broken(/Reset it/));
    await expectMended();
  });

  test('stops a restore, statements or a snapshot that would never end', async () => {
    const { open, initial } = await startWithDatabase();
    const [sandbox, waiting] = await Promise.all([open(), open()]);
    const cancelled = { name: 'AbortError' };
    const endless = withObject(initial, 'view', 'slow', 'SELECT pg_catalog.pg_sleep(600)');

    const builder = new AbortController();
    const building = sandbox.load(endless, quietJob(builder.signal)).catch((error) => error);
    await expect(waiting.load(endless, quietJob(AbortSignal.timeout(300)))).rejects.toThrow('timeout');
    builder.abort();
    expect(await building).toMatchObject(cancelled);

    const statements = ['SELECT pg_sleep(600)'];
    await expect(
      sandbox.load(
        { snapshot: initial, statements, transcript: { calls: [] } },
        quietJob(AbortSignal.timeout(300)),
      ),
    ).rejects.toThrow('timeout');

    await sandbox.reset();
    await sandbox.instance.perform([
      "CREATE TABLE big AS SELECT n, repeat('x', 1000) FROM generate_series(1, 30000) n",
    ]);
    await expect(
      sandbox.snapshot(cancelledAt(({ message }) => message === 'Reading big')),
    ).rejects.toMatchObject(cancelled);
    await sandbox.instance.perform(['DROP TABLE big']);
    expect(await sandbox.diff()).toEqual({});
  });

  test('runs without bubblewrap only by leave, and never as root', async () => {
    const { open, api } = await startWithDatabase();
    const finding = async () =>
      (await api.system.doctor()).findings.find(({ name }) => name === 'PostgreSQL');
    onTestFinished(() => vi.unstubAllEnvs());
    expect(await finding()).toMatchObject({ ok: true, version: expect.stringMatching(/^\d+/) });

    vi.stubEnv('TASKWRIGHT_CONFINEMENT', 'none');
    const leave = expect.stringContaining('TASKWRIGHT_UNCONFINED_SQL=1');
    await expect(open()).rejects.toMatchObject({ code: 'missing', message: leave });
    expect(await finding()).toMatchObject({ ok: false, detail: leave });

    vi.stubEnv('TASKWRIGHT_UNCONFINED_SQL', '1');
    expect((await finding()).detail).toContain('with no confinement');
    const sandbox = await open();
    expect(sandbox.instance.system.confined).toBe(false);
    await endOf(sandbox, "COPY (SELECT WHERE false) TO PROGRAM 'id -u > user'; CREATE ROLE marked");
    const user = Number(readFileSync(`${clusterOf(sandbox.instance).data.path}/user`, 'utf8'));
    expect(user).toBe(process.getuid() || 65534);
    expect((await sandbox.diff()).database).toHaveLength(1);
    await sandbox.reset();
    expect(await sandbox.diff()).toEqual({});

    vi.stubEnv('TASKWRIGHT_POSTGRES', fileWith('empty', ''));
    expect(await finding()).toMatchObject({
      ok: false,
      remedy: expect.stringContaining('apt install postgresql'),
    });
  });
});
