import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { findClock, shiftedClock } from '#engine/environments/postgres/cluster/clock.ts';
import { Session } from '#engine/environments/postgres/cluster/session.ts';
import { Sandbox } from '#engine/sandboxes/sandbox.ts';
import { portOf } from '#engine/support/door.ts';
import { quietJob } from '#engine/support/job.ts';
import { Verifier } from '#engine/verifiers/verifier.ts';
import { EXPERT, startEngine } from '../support/engine.ts';
import { folderWith } from '../support/folders.ts';
import { lacksPostgres } from '../support/postgres.ts';
import { lacks } from '../support/programs.ts';

const AS_ON_WINDOWS = `
import os, socket, sys
del os.fork, socket.AF_UNIX
sys.stdout.reconfigure(newline="\\r\\n")
sys.stderr.write("as on Windows")`;

/** A starter task's sandbox, judged by a real Python that lacks what Windows' lacks. */
async function open(id) {
  const { engine, api, root } = await startEngine();
  await api.workspace.create({ path: root, starter: true });
  const { workspace } = engine;
  const task = workspace.tasks.get(id);
  const sandbox = await Sandbox.start(workspace.states.snapshot(task.state), workspace, quietJob());
  onTestFinished(() => sandbox[Symbol.asyncDispose]());
  const python = await engine.interpreter.toRun(task.files, EXPERT);
  const site = `lib/python${python.version.replace(/\.\d+$/, '')}/site-packages`;
  const env = { PYTHONUSERBASE: folderWith({ [`${site}/usercustomize.py`]: AS_ON_WINDOWS }) };
  const judge = (source) => {
    const files = source ? new Map([['verify.py', Buffer.from(source)]]) : task.files;
    const context = { python, scratch: workspace.scratch, signal: quietJob().signal };
    return new Verifier({ id, files }, context).judge(sandbox, { env });
  };
  const solve = async () => {
    for (const step of task.solution) await sandbox.call(step, EXPERT, quietJob().signal);
  };
  return { sandbox, judge, solve };
}

async function expectVerdicts({ judge, solve }) {
  const untouched = await judge();
  expect(untouched).toMatchObject({ verdict: 'fail', stderr: 'as on Windows' });
  expect(untouched.stdout).not.toContain('\r');
  await solve();
  expect(await judge()).toMatchObject({ verdict: 'pass' });
}

describe.skipIf(lacks('python'))('with no Unix sockets, no fork and no confinement', () => {
  beforeEach(() => {
    vi.stubEnv('TASKWRIGHT_SOCKETS', 'tcp');
    vi.stubEnv('TASKWRIGHT_CONFINEMENT', 'none');
  });

  test('a verifier reaches its twin and nothing else, and nobody without the key reaches the twin', async () => {
    const opened = await open('swap-the-on-call-weeks');
    await expectVerdicts(opened);

    const port = portOf(opened.sandbox.instance.verifierSettings.sockets[0]);
    const stranger = connect(port, '127.0.0.1');
    stranger.write('GET /v1/users/me HTTP/1.1\r\nHost: api.notion.com\r\n\r\n');
    expect(await text(stranger).catch(() => '')).toBe('');
    await once(connect(port, '127.0.0.1').end('short').resume(), 'close');

    const { url } = await opened.sandbox.instance.api.listen();
    const source = `import asyncio, socket
asyncio.run(asyncio.sleep(0))
socket.socket().connect(("127.0.0.1", ${new URL(url).port}))`;
    expect((await opened.judge(source)).error.message).toContain('No request leaves the sandbox');
  });

  test.skipIf(lacks('git'))('a verifier reads a repository', async () => {
    await expectVerdicts(await open('correct-a-station'));
  });

  test.skipIf(lacks('chromium'))('the browser and a verifier reach a site', async () => {
    const { sandbox, judge } = await open('find-the-delivery-day');
    const step = { tool: 'browser_navigate', arguments: { url: '{{root}}/' } };
    expect((await sandbox.call(step, EXPERT, quietJob().signal)).result.text).toContain('Fernhollow');
    const source = `import os, urllib.request
print(urllib.request.urlopen(os.environ["WEBARENA_BASE_URL"]).read())`;
    expect((await judge(source)).stdout).toContain('Fernhollow');
  });

  test.skipIf(lacksPostgres())('a database needs consent, and its port admits only the key', async () => {
    await expect(open('charge-the-late-fines')).rejects.toThrow('TASKWRIGHT_UNCONFINED_SQL');
    vi.stubEnv('TASKWRIGHT_UNCONFINED_SQL', '1');
    const opened = await open('charge-the-late-fines');
    expect(opened.sandbox.instance.system.confined).toBe(false);
    await expectVerdicts(opened);

    const { cluster } = opened.sandbox.instance;
    await cluster.stop();
    // The key must outlast the shifted clock of validation.
    await cluster.start(shiftedClock((await findClock()).lack ? 0 : 400 * 86_400));
    await (await cluster.connect())[Symbol.asyncDispose]();
    const { endpoint } = cluster;
    await expect(Session.open({ ...endpoint, ssl: false }, '')).rejects.toThrow('pg_hba.conf');
    await expect(Session.open({ ...endpoint, ssl: { ca: endpoint.ssl.ca } }, '')).rejects.toThrow(
      'certificate',
    );
  });
});
