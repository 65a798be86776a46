import { once } from 'node:events';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/websocket';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { apiFor } from '#engine/api/router.ts';
import { serveStudio } from '#engine/api/server.ts';
import { finish } from '#shared/job.ts';
import { startEngine, startWithTask } from '../support/engine.ts';

async function serve() {
  const { engine } = await startEngine();
  const server = await serveStudio(engine);
  onTestFinished(() => server.close());
  const { host, port, search } = new URL(server.url);
  const request = async (path, headers = {}) => {
    const [response] = await once(get({ host: '127.0.0.1', port, path, headers }), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  const connect = (path, headers = {}) => new WebSocket(`ws://${host}${path}`, { headers });
  return { engine, port, search, request, connect };
}

test('files need the token or its cookie, and our own Host and Origin', async () => {
  const { port, search, request } = await serve();
  const page = await request(`/${search}`);
  expect(page.status).toBe(200);
  expect(page.body).not.toContain(search.slice(7));
  expect(page.headers['content-security-policy']).toContain("frame-ancestors 'none'");
  const cookie = page.headers['set-cookie'][0].split(';')[0];
  expect((await request('/', { cookie })).status).toBe(200);
  expect((await request('/../../package.json', { cookie })).status).toBe(404);

  for (const path of ['/', '/index.html', '/api', '/?token=', '/?token=wrong', '//']) {
    expect((await request(path)).status).toBe(401);
  }
  for (const headers of [{ host: `evil.test:${port}` }, { origin: 'http://evil.test' }, { origin: 'null' }]) {
    expect((await request(`/${search}`, headers)).status).toBe(403);
  }
});

test('the API needs the token itself, and our own Host and Origin', async () => {
  const { port, search, request, connect } = await serve();
  const cookie = (await request(`/${search}`)).headers['set-cookie'][0].split(';')[0];
  await expect(once(connect('/api', { cookie }), 'open')).rejects.toThrow(/401/);
  for (const headers of [{ host: 'evil.test' }, { origin: `http://127.0.0.1:${port}.evil.test` }]) {
    await expect(once(connect(`/api${search}`, headers), 'open')).rejects.toThrow(/403/);
  }
});

test('errors cross the socket with their code and message, also from a long operation', async () => {
  const { search, connect } = await serve();
  const api = createORPCClient(new RPCLink({ websocket: connect(`/api${search}`) }));
  await expect(api.task.show({ id: '../x' })).rejects.toMatchObject({
    code: 'bad-input',
    message: expect.stringMatching(/cannot be/),
  });
  const capture = (from) => finish(api.state.capture({ name: 'a', env: 'filesystem', from }));
  await expect(capture('state:gone')).rejects.toMatchObject({
    code: 'not-found',
    message: expect.stringMatching(/no state "gone"/),
  });
  expect(await capture('empty')).toMatchObject({ version: 1 });
});

test('a port that is in use is named', async () => {
  const { engine, port } = await serve();
  await expect(serveStudio(engine, Number(port))).rejects.toThrow(`Port ${port} is in use`);
});

test('an agent may look, but not write', async () => {
  const { engine } = await startWithTask({ a: 'a' });
  const api = apiFor(engine, { kind: 'agent', name: 'model' });
  expect(await api.task.show({ id: 'job' })).toMatchObject({ id: 'job' });
  const attempts = [
    () => api.task.update({ id: 'job', details: { title: 'Mine' } }),
    () => api.state.capture({ name: 'a', env: 'filesystem', from: 'empty' }),
    () => api.system.folder({}),
    () => api.settings.get(),
  ];
  for (const attempt of attempts) await expect(attempt()).rejects.toMatchObject({ code: 'forbidden' });
});
