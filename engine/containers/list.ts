import type { ContainerInfo } from 'dockerode';
import type { RunningContainer } from '#shared/container.ts';
import { byCodeUnit } from '../support/paths.ts';
import { type ContainerEngine, engineFailure } from './container-engine.ts';
import { OWNER_LABEL } from './owned.ts';

const POSTGRES = /postgres|postgis|pgvector|timescale/i;
const POSTGRES_PORT = 5432;

/** The running containers by name, but for Taskwright's own. */
export async function listContainers({ docker }: ContainerEngine): Promise<RunningContainer[]> {
  const running = await docker.listContainers().catch((error) => {
    throw engineFailure(error, 'list its containers');
  });
  return running
    .filter(({ Labels }) => !Labels?.[OWNER_LABEL])
    .map(describe)
    .sort((a, b) => byCodeUnit(a.name, b.name));
}

function describe({ Id, Names, Image, Command, Status, Ports, Mounts }: ContainerInfo): RunningContainer {
  const id = Id.slice(0, 12);
  return {
    id,
    // A linked container is also listed under the names that others know it by.
    name: (Names ?? []).map((name) => name.slice(1)).find((name) => !name.includes('/')) ?? id,
    image: Image,
    status: Status,
    postgres:
      POSTGRES.test(`${Image} ${Command}`) ||
      (Ports ?? []).some(({ PrivatePort }) => PrivatePort === POSTGRES_PORT),
    mounts: (Mounts ?? []).map(({ Destination }) => Destination).sort(byCodeUnit),
  };
}
