import { existsSync } from 'node:fs';
import { describeError } from '#shared/errors.ts';
import type { Settings } from '#shared/settings.ts';
import { findContainerEngine, nameOfEngine, statusOf } from '../../containers/container-engine.ts';
import { hasUnixSockets } from '../../support/door.ts';
import { OLDEST_MINOR } from '../python/find-python.ts';
import type { Confinement, NoConfinement } from './confinement.ts';
import { examine, type Image, type ImageFacts, startIsolated } from './image.ts';
import { mountOf, translate } from './mounts.ts';
import { openTunnel, placesAt } from './tunnel.ts';

const examined = new Map<string, Promise<[Image & ImageFacts, engine: string]>>();

/** A container of the Python image in the settings, if there is an engine that has it. It is never pulled. */
export async function findContainer({ pythonImage, python }: Settings): Promise<Confinement | NoConfinement> {
  const engine = await findContainerEngine();
  if (!('docker' in engine)) return engine;
  if (!engine.local) {
    return {
      reason: `The container engine at ${engine.address} cannot share this machine's folders.`,
      remedy: 'Name a local socket in DOCKER_HOST.',
    };
  }
  let key = '';
  try {
    const { Id: id } = await engine.docker.getImage(pythonImage).inspect();
    key = `${engine.address} ${id}`;
    const examining = examined.get(key) ?? Promise.all([examine(engine, id), nameOfEngine(engine)]);
    examined.set(key, examining);
    const [image, by] = await examining;
    if (Number(image.version.split('.')[1]) < OLDEST_MINOR) throw new Error(`${image.version} is too old.`);
    return confinementIn(image, `${by}, ${pythonImage} (${id.replace('sha256:', '').slice(0, 12)})`, python);
  } catch (error) {
    examined.delete(key);
    if (!key && statusOf(error) === 404) {
      return {
        reason: `The container engine does not have the image ${pythonImage}.`,
        remedy: `Get it with "docker pull ${pythonImage}" or "podman pull", or name another in Settings.`,
      };
    }
    return {
      reason: `Python does not run in the image ${pythonImage}: ${describeError(error).message}`,
      remedy: `In Settings, name a Linux image that has python3, 3.${OLDEST_MINOR} or later, on its PATH.`,
    };
  }
}

export function confinementIn(image: Image & ImageFacts, name: string, installer: string): Confinement {
  const { executable, version, platforms, modules, temporary, sameKernel } = image;
  const isNear = sameKernel && hasUnixSockets();
  return {
    name,
    temporary,
    // A virtual machine's file sharing keeps a cache, and a database's port changes.
    seesChanges: isNear,
    python: { executable, version, folders: [], image: { platforms, modules, installer } },
    async start({ words, cwd, env, listens }, { readable, writable, sockets }) {
      const far = isNear ? [] : sockets.filter((address) => placesAt(address).length > 0);
      const near = sockets.filter((address) => !far.includes(address));
      const shared = [...new Set([...writable, ...readable, ...near])].filter(existsSync);
      const inside = (text: string): string => translate(text, shared);
      const variables = Object.entries(env).flatMap(([name, value]) =>
        value === undefined ? [] : `${name}=${inside(value)}`,
      );
      const isolated = {
        // An engine adds variables of its own, and a proxy's may hold a password.
        words: ['env', '-i', ...variables, ...words.map(inside)],
        cwd: inside(cwd),
        listens,
        binds: await Promise.all(shared.map((path) => mountOf(path, writable.includes(path) ? 'rw' : 'ro'))),
      };
      if (far.length === 0) return startIsolated(image, isolated);
      const tunnel = await openTunnel(image, far.flatMap(placesAt));
      const child = await startIsolated(image, { ...isolated, through: tunnel.id }).catch(async (error) => {
        await tunnel[Symbol.asyncDispose]();
        throw error;
      });
      return {
        ...child,
        async [Symbol.asyncDispose]() {
          await using _tunnel = tunnel;
          await child[Symbol.asyncDispose]();
        },
      };
    },
  };
}
