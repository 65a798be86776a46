import { randomUUID } from 'node:crypto';
import { readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import type { Container, ContainerCreateOptions } from 'dockerode';
import { sha256 } from '../support/hash.ts';
import { identify, isRunning } from '../support/processes.ts';
import { ifPresent } from '../support/system-errors.ts';
import { type ContainerEngine, findContainerEngine } from './container-engine.ts';

export const OWNER_LABEL = 'taskwright.owner';
const MACHINE_LABEL = 'taskwright.machine';
const PREFIX = 'taskwright-';

const swept = new Set<string>();

/** The one way in which Taskwright makes a container. Its labels name this process. */
export async function createOwned(
  engine: ContainerEngine,
  options: ContainerCreateOptions,
): Promise<Container> {
  if (!swept.has(engine.address)) await sweep(engine);
  return engine.docker.createContainer({
    ...options,
    name: PREFIX + randomUUID(),
    Labels: { [OWNER_LABEL]: identify(process.pid), [MACHINE_LABEL]: machine() },
  });
}

/** Never fails: what cannot be removed now keeps its labels, and is reaped later. */
export async function removeOwned(container: Container): Promise<void> {
  // Podman would first ask it to stop, and wait ten seconds.
  await container.kill().catch(() => {});
  await container.remove({ force: true, v: true }).catch(() => {});
}

/** Removes the containers whose Taskwright has died, if there is an engine. */
export async function reapContainers(): Promise<void> {
  const engine = await findContainerEngine();
  if ('docker' in engine) await sweep(engine);
}

async function sweep({ docker, address }: ContainerEngine): Promise<void> {
  swept.add(address);
  const filters = { label: [`${MACHINE_LABEL}=${machine()}`] };
  const labelled = await docker.listContainers({ all: true, filters }).catch(() => []);
  const orphans = labelled.filter(({ Names, Labels: { [OWNER_LABEL]: owner } }) => {
    // Labels alone could be inherited, from an image that someone made of one of ours.
    return owner && Names?.some((name) => name.startsWith(`/${PREFIX}`)) && !isRunning(owner);
  });
  await Promise.all(orphans.map(({ Id }) => removeOwned(docker.getContainer(Id))));
}

/** Where an owner's process id has a meaning. Several machines, users or containers may share one engine. */
function machine(): string {
  const processes = ifPresent(() => readlinkSync('/proc/self/ns/pid'));
  return sha256(JSON.stringify([hostname(), process.getuid?.(), processes])).slice(0, 16);
}
