import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import Docker from 'dockerode';
import { afterAll, beforeAll } from 'vitest';
import { lacks, programPath } from './programs.ts';

export const lacksPodman = () => lacks('podman', 'runc', 'busybox');

const configuration = (folder) => `
[containers]
default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "file"
lock_type = "file"
[network]
network_config_dir = "${folder}/networks"
`;

/** A Podman of this file's own, with its own store, in DOCKER_HOST. It has the image `localhost/busybox`. */
export function usePodman() {
  const before = process.env.DOCKER_HOST;
  let folder: string;
  let service: ReturnType<typeof spawn>;
  const podman = {
    docker: undefined as Docker,

    /** Makes an image of what `tar` is given. */
    async importImage(repo, tarArguments) {
      const tar = spawn('tar', ['-c', ...tarArguments], { stdio: ['ignore', 'pipe', 'ignore'] });
      await text(await podman.docker.importImage(tar.stdout, { repo }));
    },

    /** Starts a container that is not Taskwright's. */
    async run(name, script, { Binds, ...options } = {}) {
      const container = await podman.docker.createContainer({
        ...{ name, Image: 'localhost/busybox', Cmd: ['/bin/sh', '-c', script] },
        HostConfig: { NetworkMode: 'none', Binds },
        ...options,
      });
      await container.start();
      return container;
    },

    async names() {
      const all = await podman.docker.listContainers({ all: true });
      return all.map(({ Names }) => Names[0].slice(1)).sort();
    },
  };

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'taskwright-podman-'));
    const at = (name) => join(folder, name);
    writeFileSync(at('containers.conf'), configuration(folder));
    process.env.DOCKER_HOST = `unix://${at('api.sock')}`;
    const store = ['--root', at('store'), '--runroot', at('run'), '--tmpdir', at('tmp')];
    const driver = ['--storage-driver', 'overlay', '--storage-opt', 'overlay.skip_mount_home=true'];
    service = spawn(
      'podman',
      [...store, ...driver, 'system', 'service', '--time=120', process.env.DOCKER_HOST],
      {
        env: { PATH: process.env.PATH, HOME: folder, CONTAINERS_CONF: at('containers.conf') },
        stdio: ['ignore', 'ignore', 'pipe'],
      },
    );
    const complaints = text(service.stderr);
    while (!existsSync(at('api.sock'))) {
      if (service.exitCode !== null) throw new Error(`Podman did not start: ${await complaints}`);
      await setTimeout(20);
    }
    podman.docker = new Docker({ socketPath: at('api.sock') });

    mkdirSync(at('root/bin'), { recursive: true });
    execFileSync('cp', [programPath('busybox'), at('root/bin')]);
    for (const name of ['sh', 'sleep', 'env', 'cat']) symlinkSync('busybox', at(`root/bin/${name}`));
    // For containers that borrow this machine's /usr.
    for (const name of ['lib', 'lib64']) symlinkSync(`usr/${name}`, at(`root/${name}`));
    await podman.importImage('localhost/busybox', ['-C', at('root'), '.']);
  });

  afterAll(async () => {
    process.env.DOCKER_HOST = before;
    if (service.exitCode === null) {
      for (const { Id } of await podman.docker.listContainers({ all: true })) {
        const container = podman.docker.getContainer(Id);
        await container.kill().catch(() => {});
        await container.remove({ force: true });
      }
      service.kill();
      await once(service, 'exit');
    }
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  return podman;
}

const PYTHON_FILES = `
import glob, os, re, subprocess, sys, sysconfig
program, library = os.path.realpath(sys.executable), sysconfig.get_path("stdlib")
linked = subprocess.run(["ldd", program, "/usr/bin/env", *glob.glob(library + "/lib-dynload/*.so")], capture_output=True, text=True)
libraries = set(re.findall(r"(/\\S+) \\(", linked.stdout))
libc = os.path.dirname(next(path for path in libraries if "/libc.so" in path))
print(program, library, *libraries, *(f"{libc}/{name}" for name in ("libpthread.so.0", "libdl.so.2", "libresolv.so.2")), sep="\\n")`;

/** Makes `localhost/python` of this machine's Python, its own library, and nothing else. */
export async function importPython(podman) {
  const python = existsSync('/usr/bin/python3') ? '/usr/bin/python3' : programPath('python');
  const [program, ...rest] = execFileSync(python, ['-c', PYTHON_FILES], { encoding: 'utf8' })
    .trim()
    .split('\n');
  const unused = ['site-packages', 'test', 'config-*', 'ensurepip', 'lib2to3', 'pydoc_data', 'idlelib'];
  await podman.importImage('localhost/python', [
    ...['--dereference', '--hard-dereference', ...unused.map((name) => `--exclude=${name}`)],
    `--transform=s,^${program.slice(1)}$,${join(program, '../python3').slice(1)},`,
    ...new Set([program, '/usr/bin/env', ...rest]),
  ]);
}
