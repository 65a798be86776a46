import { once } from 'node:events';
import { chmodSync, linkSync, realpathSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SourceContainer } from '#engine/containers/source-container.ts';
import { databaseOf } from '#engine/environments/shapes/tables/database.ts';
import { quietJob } from '#engine/support/job.ts';
import { finish } from '#shared/job.ts';
import { pinned } from '../release/shapes.ts';
import { cliFor } from '../support/cli.ts';
import { startEngine } from '../support/engine.ts';
import { describeFolder, folderWith, storedFiles } from '../support/folders.ts';
import { lacksPodman, usePodman } from '../support/podman.ts';
import { lacksPostgres, SHOP } from '../support/postgres.ts';
import { programPath } from '../support/programs.ts';

const failure = (code, words) => ({ code, message: expect.stringContaining(words) });

describe('with no container engine', () => {
  test('doctor, the list and a capture each say what is missing, and the rest works', async () => {
    const { api, capture, root } = await startEngine();
    const missing = failure('missing', 'Install Docker or Podman');
    await expect(capture('docker:web:/srv')).rejects.toMatchObject(missing);
    expect(await cliFor(root)('containers')).toMatchObject({ status: 3, json: { error: missing } });
    expect((await api.system.doctor()).findings).toContainEqual(
      expect.objectContaining({ name: 'Containers', ok: false, disables: expect.any(String) }),
    );
    expect(await capture(folderWith({ 'a.txt': 'a' }))).toMatchObject({ version: 1 });
  });

  test('a socket that is no engine is named', async () => {
    const { api } = await startEngine();
    const path = join(folderWith(), 'other.sock');
    const server = createServer((socket) => socket.destroy());
    await once(server.listen(path), 'listening');
    vi.stubEnv('DOCKER_HOST', `unix://${path}`);
    onTestFinished(() => void [server.close(), vi.unstubAllEnvs()]);
    await expect(api.system.containers()).rejects.toMatchObject(
      failure('missing', `answers at unix://${path}`),
    );
  });
});

describe.skipIf(lacksPodman())('from a container', () => {
  const podman = usePodman();

  test('a folder keeps its content, times and modes, and a bad source says why and stores nothing', async () => {
    const { api, capture, root } = await startEngine();
    const folder = folderWith({ 'files/a.txt': 'a', 'files/été/run.sh': '#!/bin/sh', 'files/empty/': '' });
    const files = join(folder, 'files');
    chmodSync(join(files, 'été/run.sh'), 0o755);
    linkSync(join(files, 'a.txt'), join(files, 'hard.txt'));
    symlinkSync('/srv/files/a.txt', join(files, 'été/full.txt'));
    symlinkSync('files', join(folder, 'link'));
    symlinkSync('/bin/sh', join(folder, 'outside'));
    for (const path of ['a.txt', 'été/run.sh', 'été', 'empty']) utimesSync(join(files, path), 1e9, 1e9);
    await podman.run('web', 'exec sleep 99', { Binds: [`${folder}:/srv:ro`] });
    expect(pinned('containers', await cliFor(root)('containers')).json.containers).toMatchObject([
      { name: 'web', image: 'localhost/busybox:latest', postgres: false, mounts: ['/srv'] },
    ]);

    const before = storedFiles(root);
    for (const [from, code, words] of [
      ['docker:gone:/srv', 'not-found', 'There is no container "gone". Running now: web.'],
      ['docker:web:/srv/gone', 'not-found', 'There is no /srv/gone in "web".'],
      ['docker:web:/srv/files/a.txt', 'bad-input', 'is a file'],
      ['docker:web:/srv/link', 'bad-input', 'is a link to /srv/files'],
      ['docker:web:/srv', 'bad-input', 'points to /bin/sh, outside the root'],
      ['docker:web:/', 'bad-input', 'whole system'],
      ['docker:web', 'bad-input', 'as in docker:web:/srv/files'],
      ['docker:../images:/srv', 'bad-input', "cannot be a container's name"],
    ]) {
      await expect(capture(from), from).rejects.toMatchObject(failure(code, words));
    }
    expect(storedFiles(root)).toEqual(before);

    expect(await capture('docker:web:/srv/files/')).toMatchObject({ source: 'docker:web:/srv/files' });
    const to = folderWith();
    await finish(api.state.restore({ state: { name: 'desk' }, to }));
    const modified = 1e15;
    const plain = { bytes: 'a', executable: false, modified };
    expect(describeFolder(to)).toEqual({
      ...{
        'a.txt': plain,
        'hard.txt': plain,
        'été/full.txt': plain,
        'été/': { modified },
        'empty/': { modified },
      },
      'été/run.sh': { bytes: '#!/bin/sh', executable: true, modified },
    });
  });

  test('one that stops midway says so, and one that had stopped is captured with a note', async () => {
    const { capture } = await startEngine();
    const folder = folderWith({ 'small/a.txt': 'a' });
    writeFileSync(join(folder, 'large'), Buffer.alloc(20_000_000));
    const container = await podman.run('brief', 'exec sleep 99', { Binds: [`${folder}:/srv:ro`] });
    const archive = (await SourceContainer.find('brief')).archive('/srv', quietJob().signal);
    await archive.next();
    await container.kill();
    const rest = async () => {
      for await (const _ of archive);
    };
    await expect(rest()).rejects.toMatchObject(failure('broken', '"brief" stopped or restarted'));
    expect((await capture('docker:brief:/srv/small')).notes).toEqual([
      'The container "brief" was not running.',
    ]);
  });

  // The container borrows this machine's /usr.
  const bin = lacksPostgres() ? '' : dirname(realpathSync(programPath('postgres')));
  test.skipIf(!bin)('a database comes with its roles and no password, and each fault is named', async () => {
    const { api, engine, root } = await startEngine();
    const capture = (from) => finish(api.state.capture({ name: 'shop', env: 'postgres', from }));
    const given = folderWith({
      passwd: 'nobody:x:65534:65534::/:/bin/sh\n',
      password: 'swordfish',
      'shop.sql': `CREATE DATABASE "my shop"; CREATE DATABASE crm;\n\\c "my shop"\n${SHOP}ALTER ROLE clerk PASSWORD 'marlin';`,
      'start.sh': `set -e
        initdb -N -U boss -A scram-sha-256 --pwfile /given/password -E UTF8 /dev/shm/data
        pg_ctl -D /dev/shm/data -o "-F -k /dev/shm -h ''" start
        PGPASSWORD=swordfish psql -U boss -f /given/shop.sql postgres
        touch /dev/shm/ready; exec sleep 999`,
    });
    chmodSync(given, 0o755);
    const container = await podman.run('db', '. /given/start.sh', {
      User: '65534',
      Env: [
        `PATH=${bin}:/bin:/usr/bin`,
        'PGHOST=/dev/shm',
        'POSTGRES_USER=boss',
        'POSTGRES_PASSWORD_FILE=/given/password',
      ],
      Binds: [
        '/usr:/usr:ro',
        `${dirname(bin)}:${dirname(bin)}:ro`,
        `${given}:/given:ro`,
        `${given}/passwd:/etc/passwd:ro`,
      ],
    });
    await podman.run('plain', 'exec sleep 99');
    await expect(capture('docker:plain')).rejects.toMatchObject(failure('bad-input', '"plain" has no psql'));
    const db = await SourceContainer.find('db');
    const shell = (script) => text(db.output(['sh', '-c', script], quietJob().signal));
    await shell('until [ -e /dev/shm/ready ]; do sleep 0.1; done');

    await expect(capture('docker:db')).rejects.toMatchObject(
      failure('bad-input', 'several databases: crm, my shop.'),
    );
    await expect(capture('docker:db/hr')).rejects.toMatchObject(failure('not-found', 'no database "hr"'));
    expect(await capture('docker:db/my shop')).toMatchObject({ source: 'docker:db/my shop' });
    const { entries } = databaseOf(engine.workspace.states.snapshot({ name: 'shop' }));
    expect([...entries.keys()]).toEqual(
      expect.arrayContaining(['public/tables/orders', '(database)/roles/clerk']),
    );
    const stored = Object.values(storedFiles(root)).join('\n');
    expect(stored).toContain('c12@example.com');
    expect(stored).not.toMatch(/swordfish|marlin|SCRAM/);

    // A lock holds pg_dump up, so that the container stops in the middle of it.
    const psql = 'PGPASSWORD=swordfish psql -At -U boss "my shop" -c';
    const waitFor = (granted) =>
      shell(
        `until ${psql} "SELECT 'yes' FROM pg_locks WHERE relation = 'orders'::regclass AND granted = ${granted}" | grep yes; do sleep 0.1; done`,
      );
    shell(`${psql} "BEGIN; LOCK orders; SELECT pg_sleep(99)"`).catch(() => {});
    await waitFor(true);
    const cut = capture('docker:db/my shop').catch((error) => error);
    await waitFor(false);
    await container.kill();
    expect(await cut).toMatchObject(failure('broken', '"db" stopped or restarted'));
    await expect(capture('docker:db')).rejects.toMatchObject(failure('bad-input', 'is not running'));
    expect((await api.state.list()).states).toMatchObject([{ version: 1 }]);
  });
});
