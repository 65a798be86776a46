import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { needContainerEngine } from '#engine/containers/container-engine.ts';
import { createOwned } from '#engine/containers/owned.ts';
import { Sandbox } from '#engine/sandboxes/sandbox.ts';
import { quietJob } from '#engine/support/job.ts';
import { confinementIn } from '#engine/verifiers/confinement/container.ts';
import { examine } from '#engine/verifiers/confinement/image.ts';
import { translate } from '#engine/verifiers/confinement/mounts.ts';
import { Verifier } from '#engine/verifiers/verifier.ts';
import { finish } from '#shared/job.ts';
import { cliFor, spawnCli } from '../support/cli.ts';
import { EXPERT, startEngine, startWithTask, write } from '../support/engine.ts';
import { fileWith, folderWith } from '../support/folders.ts';
import { importPython, lacksPodman, usePodman } from '../support/podman.ts';
import { lacksPostgres, startWithDatabase } from '../support/postgres.ts';
import { lacks } from '../support/programs.ts';

async function verifierOf(engine, source, signal = quietJob().signal) {
  const python = await engine.interpreter.toRun(new Map(), EXPERT);
  const files = new Map([['verify.py', Buffer.from(source)]]);
  return new Verifier({ id: 'job', files }, { python, scratch: engine.workspace.scratch, signal });
}

async function startWithSandbox() {
  const started = await startWithTask({ 'a.txt': 'a' });
  const { workspace } = started.engine;
  const sandbox = await Sandbox.start(workspace.states.snapshot(started.task.state), workspace, quietJob());
  onTestFinished(() => sandbox[Symbol.asyncDispose]());
  return { ...started, sandbox };
}

describe.skipIf(lacksPodman() || lacks('python'))('Python in a container', () => {
  const podman = usePodman();
  const ours = async () =>
    (await podman.docker.listContainers()).filter(({ Labels }) => Labels['taskwright.owner']);
  beforeAll(() => importPython(podman));
  const choose = () => {
    vi.stubEnv('TASKWRIGHT_CONFINEMENT', 'container');
    vi.stubEnv('TASKWRIGHT_PYTHON_IMAGE', 'localhost/python');
  };
  beforeAll(choose);
  afterEach(choose);
  afterAll(() => vi.unstubAllEnvs());

  test('has its sandbox and nothing else: no network, no capabilities, a read-only root, and limits', async () => {
    const { engine, sandbox, root } = await startWithSandbox();
    const [secret, outside] = [fileWith('secret.txt', 's'), folderWith()];
    const server = createServer((socket) => socket.end());
    onTestFinished(() => server.close());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const source = `
import glob, os, socket, sys
for name, attempt in {
    "secret": lambda: open("${secret}"),
    "workspace": lambda: open("${root}/tasks/job/description.md"),
    "outside": lambda: open("${outside}/written", "w"),
    "root": lambda: open("/written", "w"),
    "network": lambda: socket.create_connection(("127.0.0.1", ${server.address().port}), 5),
    "sandbox": lambda: open(os.environ["FILESYSTEM_TEST_DIR"] + "/b.txt", "w"),
}.items():
    try: attempt(); print(name)
    except OSError: pass
print(*(line.split()[1] for line in open("/proc/self/status") if line.startswith(("CapBnd", "NoNewPrivs"))))
for names in (["memory.max", "memory/memory.limit_in_bytes"], ["pids.max", "pids/pids.max"]):
    print(*(open(path).read().strip() for name in names for path in glob.glob("/sys/fs/cgroup/" + name)))
print(socket.if_nameindex(), "HOSTNAME" in os.environ, repr(sys.stdin.read()))
sys.exit(3)`;
    expect(await (await verifierOf(engine, source)).judge(sandbox)).toMatchObject({
      verdict: 'fail',
      stdout: `sandbox\n0000000000000000 1\n2147483648\n512\n[(1, 'lo')] False ''\n`,
    });
    expect(existsSync(join(outside, 'written'))).toBe(false);
    expect(await podman.names()).toEqual([]);
  });

  test('a crash, a time limit, a kill from outside and a cancellation each end as they should', async () => {
    const { engine, sandbox } = await startWithSandbox();
    const crashed = await (await verifierOf(engine, 'x = 1\nx / 0')).judge(sandbox);
    expect(crashed).toMatchObject({ verdict: 'error', error: { kind: 'crash', line: 2 } });

    const stopper = new AbortController();
    const endless = await verifierOf(engine, 'import time\ntime.sleep(99)', stopper.signal);
    expect((await endless.judge(sandbox, {}, 0.2)).error.message).toBe('It timed out after 0.2 s.');
    const killed = endless.judge(sandbox);
    await expect.poll(ours).toHaveLength(1);
    await podman.docker.getContainer((await ours())[0].Id).kill();
    expect(await killed).toMatchObject({ verdict: 'error', error: { message: 'It was ended by SIGKILL.' } });

    const cancelled = endless.judge(sandbox);
    await expect.poll(ours).toHaveLength(1);
    stopper.abort();
    await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
    expect(await podman.names()).toEqual([]);
  });

  test('a warm verifier sees each end state, and is tainted by a trace in a mount that the engine added', async () => {
    const { engine, sandbox } = await startWithSandbox();
    const source = `
import os
if "b.txt" in os.listdir(os.environ["FILESYSTEM_TEST_DIR"]):
    print("marked", open("/dev/mqueue/mark", "w").name)`;
    await using warm = await (await verifierOf(engine, source)).warm(sandbox);
    expect([(await warm.judge(30)).stdout, warm.tainted]).toEqual(['', false]);
    await sandbox.replay([write('b.txt', 'b')], EXPERT, quietJob());
    expect([(await warm.judge(30)).stdout, warm.tainted]).toEqual(['marked /dev/mqueue/mark\n', true]);
  });

  test('a script makes its calls, the gates run, and the report names the image', async () => {
    const verifier =
      'import os, sys\nsys.exit(not os.path.exists(os.environ["FILESYSTEM_TEST_DIR"] + "/b.txt"))';
    const { api } = await startWithTask({ 'a.txt': 'a' }, { verifier, solution: [write('b.txt', 'aa')] });
    const source = `from taskwright import *
root = variables["root"]
call("write_file", path=root + "/b.txt", content=call("read_text_file", path=root + "/a.txt") + open(root + "/a.txt").read())`;
    const { steps, error } = await finish(api.script.run({ task: 'job', source }));
    expect([error, steps.at(-1)]).toEqual([undefined, write('b.txt', 'aa')]);

    await finish(api.validation.run({ tasks: ['job'] }));
    const { report } = await api.task.show({ id: 'job' });
    expect(report.confinement).toMatch(/^Podman [\d.]+, localhost\/python \(\w{12}\)$/);
    expect(Object.fromEntries(report.gates.map(({ name, status }) => [name, status]))).toMatchObject({
      'untouched-fails': 'pass',
      'solution-passes': 'pass',
      repeatable: 'pass',
      'rejects-wrong': 'fail',
    });
  });

  test.skipIf(lacksPostgres())(
    'a verifier reaches its database, with a psycopg2 that suits the image',
    async () => {
      const { engine, open } = await startWithDatabase();
      const source = `
import os, psycopg2
cursor = psycopg2.connect(os.environ["DATABASE_URL"]).cursor()
cursor.execute("SELECT count(*) FROM orders")
print(cursor.fetchone()[0])`;
      const run = await (await verifierOf(engine, source)).judge(await open());
      expect(run).toMatchObject({ verdict: 'pass', stdout: '40\n' });
    },
  );

  test.skipIf(lacksPostgres()).each(['unix', 'tcp'])(
    'with another kernel, as in Docker Desktop, nothing stays warm, and a tunnel leads to a %s server alone',
    async (sockets) => {
      const image = await examine(await needContainerEngine(), 'localhost/python');
      expect(image.sameKernel).toBe(true);
      vi.stubEnv('TASKWRIGHT_SOCKETS', sockets);
      vi.stubEnv('TASKWRIGHT_UNCONFINED_SQL', '1');
      onTestFinished(() => vi.stubEnv('TASKWRIGHT_SOCKETS', undefined));
      const confinement = confinementIn({ ...image, sameKernel: false }, 'in a virtual machine', '');
      expect(confinement.seesChanges).toBe(false);
      const { engine, open } = await startWithDatabase();
      const sandbox = await open();
      const key = sandbox.instance.verifierSettings.env.PGSSLKEY;
      // As a container sees each of Windows' files.
      if (key) chmodSync(key, 0o755);
      const source = `
import os, psycopg2, socket
cursor = psycopg2.connect(os.environ["DATABASE_URL"]).cursor()
cursor.execute("SELECT count(*), repeat('x', 300000) FROM orders WHERE %s <> ''", ["y" * 300000])
count, long = cursor.fetchone()
print(count, len(long), [name for _, name in socket.if_nameindex()])`;
      const verifier = new Verifier(
        { id: 'job', files: new Map([['verify.py', Buffer.from(source)]]) },
        { ...quietJob(), python: { ...confinement.python, confinement }, scratch: engine.workspace.scratch },
      );
      const before = await podman.names();
      const { stdout, stderr, error } = await verifier.judge(sandbox);
      expect(error ?? stdout + stderr).toBe("40 300000 ['lo']\n");
      expect(await podman.names()).toEqual(before);
      expect((await podman.docker.listVolumes()).Volumes).toEqual([]);
    },
  );

  test('an image that is missing is not pulled, and nothing runs unconfined in its place', async () => {
    const { api, engine } = await startEngine();
    vi.stubEnv('TASKWRIGHT_PYTHON_IMAGE', 'localhost/absent');
    await expect(verifierOf(engine, '')).rejects.toMatchObject({
      code: 'missing',
      message: expect.stringContaining('"docker pull localhost/absent"'),
    });
    vi.stubEnv('TASKWRIGHT_PYTHON_IMAGE', 'localhost/busybox');
    expect((await api.system.doctor()).findings.find(({ name }) => name === 'Confinement')).toMatchObject({
      ok: false,
      detail: expect.stringMatching(/^Python does not run in the image localhost\/busybox: .*python3/),
    });
  });

  test("takes bubblewrap's place, and after a kill only the dead Taskwright's container is reaped", async () => {
    const { root } = await startWithTask({}, { verifier: 'import time\ntime.sleep(99)' });
    const options = {
      Image: 'localhost/busybox',
      Cmd: ['/bin/sleep', '99'],
      HostConfig: { NetworkMode: 'none' },
    };
    const living = await createOwned({ docker: podman.docker, address: process.env.DOCKER_HOST }, options);
    const { Name, Config } = await living.inspect();
    const dead = { ...Config.Labels, 'taskwright.owner': '1-1x' };
    await podman.run('stranger', 'exec sleep 99');
    await podman.docker.createContainer({ ...options, name: 'made-from-ours', Labels: dead });
    const elsewhere = { ...dead, 'taskwright.machine': 'another' };
    await podman.docker.createContainer({ ...options, name: 'taskwright-elsewhere', Labels: elsewhere });
    const others = await podman.names();
    expect(others).toContain(Name.slice(1));

    // With this PATH there is neither bubblewrap nor a Python of the machine's own.
    const env = { PATH: folderWith(), TASKWRIGHT_CONFINEMENT: '' };
    const child = spawnCli(['verify', 'job', '--calls', fileWith('c.json', '[]'), '--workspace', root], {
      env,
    });
    onTestFinished(() => void child.kill());
    const verifying = async () => (await ours()).filter(({ Command }) => Command.includes('verify.py'));
    await expect.poll(verifying, { interval: 250, timeout: 90_000 }).toHaveLength(1);
    child.kill('SIGKILL');
    await once(child, 'exit');
    expect(await verifying()).toHaveLength(1);

    expect((await cliFor(root)('task', 'list')).status).toBe(0);
    expect(await podman.names()).toEqual(others);
  });
});

test("only a shared path of Windows' is reworded for a container", () => {
  const shared = ['C:\\work\\box'];
  expect(translate('C:\\work\\box\\task\\verify.py', shared)).toBe('/c/work/box/task/verify.py');
  expect(['C:\\other', '/a\\b'].map((text) => translate(text, shared))).toEqual(['C:\\other', '/a\\b']);
});
