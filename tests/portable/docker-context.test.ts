import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { clientOptions } from '#engine/containers/addresses.ts';
import { findContainerEngine } from '#engine/containers/container-engine.ts';
import { sha256 } from '#engine/support/hash.ts';
import { folderWith } from '../support/folders.ts';

test('the engine is the one that the docker command would use, and no other', async () => {
  const sockets = folderWith();
  const server = createServer((_request, response) => response.end('OK'));
  await once(server.listen(join(sockets, 'up')), 'listening');
  const before = process.env.DOCKER_HOST;
  onTestFinished(() => {
    vi.stubEnv('DOCKER_HOST', before)
      .stubEnv('DOCKER_CONTEXT', undefined)
      .stubEnv('DOCKER_TLS_VERIFY', undefined);
    server.close();
  });
  const hosts = { up: `unix://${sockets}/up`, down: `unix://${sockets}/down`, far: 'ssh://engine.invalid' };
  const contexts = Object.entries(hosts).map(([Name, Host]) => [
    `contexts/meta/${sha256(Name)}/meta.json`,
    JSON.stringify({ Name, Metadata: {}, Endpoints: { docker: { Host, SkipTLSVerify: false } } }),
  ]);
  const config = {
    'config.json': '{"currentContext": "up"}',
    'ca.pem': 'ours',
    ...Object.fromEntries(contexts),
  };
  vi.stubEnv('DOCKER_CONFIG', folderWith(config));
  expect((await findContainerEngine()).reason).toContain('which DOCKER_HOST names');

  // At every step a context is chosen, so that no usual socket is tried.
  vi.stubEnv('DOCKER_HOST', '').stubEnv('DOCKER_CONTEXT', '');
  expect(await findContainerEngine()).toMatchObject({ address: hosts.up, local: true });
  for (const name of ['down', 'far', 'absent']) {
    vi.stubEnv('DOCKER_CONTEXT', name);
    expect((await findContainerEngine()).reason).toContain(`the Docker context "${name}"`);
  }

  expect(clientOptions('tcp://engine.invalid')).toEqual({ port: 2375 });
  vi.stubEnv('DOCKER_TLS_VERIFY', 'true');
  expect(clientOptions('tcp://engine.invalid:9')).toMatchObject({
    port: '9',
    protocol: 'https',
    ca: Buffer.from('ours'),
  });
});
