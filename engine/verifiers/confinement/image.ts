import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { startContained } from '../../containers/contained.ts';
import type { ContainerEngine } from '../../containers/container-engine.ts';
import { packagePath } from '../../support/package.ts';
import { ifPresent } from '../../support/system-errors.ts';
import { TEMPORARY, TEMPORARY_BYTES } from './confinement.ts';
import { mountOf, translate } from './mounts.ts';

/** Above the warden's caps, which give the better message. These hold between two of its looks. */
const MEMORY_BYTES = 2 * 1024 ** 3;
const PROCESSES_AND_THREADS = 512;
const EXAMINE_MS = 60_000;

export interface Image {
  engine: ContainerEngine;
  id: string;
  /** Who, inside a container, owns what this user owns outside. */
  user: string;
}

/** What `taskwright_examine.py` prints. */
const Examined = z.object({
  executable: z.string(),
  version: z.string(),
  platforms: z.array(z.string()),
  modules: z.array(z.string()),
  temporary: z.array(z.string()),
  boot: z.string(),
});
export type ImageFacts = z.infer<typeof Examined> & { sameKernel: boolean };

interface Isolated {
  words: string[];
  cwd: string;
  listens: boolean;
  binds: string[];
  /** Folders of its own, which it shares with those that go `through` it. */
  volumes?: string[];
  /** The container whose loopback and volumes it shares. */
  through?: string;
}

/** Starts a container with no network, no capabilities, a read-only root, and limits. */
export function startIsolated(
  { engine, id, user }: Image,
  isolated: Isolated,
): ReturnType<typeof startContained> {
  const { words, cwd, listens, binds, volumes = [], through } = isolated;
  return startContained(engine, {
    Image: id,
    Entrypoint: words.slice(0, 1),
    Cmd: words.slice(1),
    WorkingDir: cwd,
    User: user,
    OpenStdin: listens,
    Healthcheck: { Test: ['NONE'] },
    Volumes: Object.fromEntries(volumes.map((path) => [path, {}])),
    HostConfig: {
      Binds: binds,
      NetworkMode: through ? `container:${through}` : 'none',
      VolumesFrom: through ? [`${through}:ro`] : [],
      IpcMode: 'private',
      ReadonlyRootfs: true,
      CapDrop: ['ALL'],
      // Under SELinux, the other way to share a folder is to relabel the user's files.
      SecurityOpt: ['no-new-privileges', 'label=disable'],
      Memory: MEMORY_BYTES,
      MemorySwap: MEMORY_BYTES,
      PidsLimit: PROCESSES_AND_THREADS,
      Tmpfs: Object.fromEntries(TEMPORARY.map((path) => [path, `rw,exec,mode=1777,size=${TEMPORARY_BYTES}`])),
      Init: false,
      LogConfig: { Type: 'none', Config: {} },
    },
  });
}

/** Asks an image's Python about itself, which also proves that it runs confined and can read shared folders. */
export async function examine(engine: ContainerEngine, id: string): Promise<Image & ImageFacts> {
  const { SecurityOptions } = await engine.docker.info();
  const rootless = SecurityOptions?.includes('name=rootless');
  const user = rootless ? '0:0' : `${process.getuid?.() ?? 0}:${process.getgid?.() ?? 0}`;
  const image = { engine, id, user };

  const starters = packagePath('templates/python');
  await using child = await startIsolated(image, {
    words: ['env', 'python3', '-I', `${translate(starters, [starters])}/taskwright_examine.py`],
    cwd: '/',
    listens: false,
    binds: [await mountOf(starters, 'ro')],
  });
  const timer = setTimeout(child.kill, EXAMINE_MS);
  const [stdout, stderr, { exitCode, stopped }] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    child.ended,
  ]).finally(() => clearTimeout(timer));
  if (exitCode !== 0) throw new Error(stopped ?? stderr.trim().split('\n').at(-1));

  const facts = Examined.parse(JSON.parse(stdout));
  const boot = ifPresent(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'));
  return { ...image, ...facts, sameKernel: facts.boot === boot };
}
