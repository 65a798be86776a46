import { once } from 'node:events';
import { chmodSync, linkSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SourceContainer } from '#engine/containers/source-container.ts';
import { quietJob } from '#engine/support/job.ts';
import { finish } from '#shared/job.ts';
import { cliFor } from '../support/cli.ts';
import { startEngine } from '../support/engine.ts';
import { describeFolder, folderWith, storedFiles } from '../support/folders.ts';
import { lacksPodman, usePodman } from '../support/podman.ts';

const failure = (code, text) => ({ code, message: expect.stringContaining(text) });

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
    await expect(api.system.containers()).rejects.toMatchObject(failure('missing', `answers at unix://${path}`));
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
    expect((await cliFor(root)('containers')).json.containers).toMatchObject([
      { name: 'web', image: 'localhost/busybox:latest', postgres: false, mounts: ['/srv'] },
    ]);

    const before = storedFiles(root);
    for (const [from, code, text] of [
      ['docker:gone:/srv', 'not-found', 'There is no container "gone". Running now: web.'],
      ['docker:web:/srv/gone', 'not-found', 'There is no /srv/gone in "web".'],
      ['docker:web:/srv/files/a.txt', 'bad-input', 'is a file'],
      ['docker:web:/srv/link', 'bad-input', 'is a link to /srv/files'],
      ['docker:web:/srv', 'bad-input', 'points to /bin/sh, outside the root'],
      ['docker:web:/', 'bad-input', 'whole system'],
      ['docker:web', 'bad-input', 'as in docker:web:/srv/files'],
      ['docker:../images:/srv', 'bad-input', "cannot be a container's name"],
    ]) {
      await expect(capture(from), from).rejects.toMatchObject(failure(code, text));
    }
    expect(storedFiles(root)).toEqual(before);

    expect(await capture('docker:web:/srv/files/')).toMatchObject({ source: 'docker:web:/srv/files' });
    const to = folderWith();
    await finish(api.state.restore({ state: { name: 'desk' }, to }));
    const modified = 1e15;
    const text = { bytes: 'a', executable: false, modified };
    expect(describeFolder(to)).toEqual({
      ...{ 'a.txt': text, 'hard.txt': text, 'été/full.txt': text, 'été/': { modified }, 'empty/': { modified } },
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
    expect((await capture('docker:brief:/srv/small')).notes).toEqual(['The container "brief" was not running.']);
  });
});
