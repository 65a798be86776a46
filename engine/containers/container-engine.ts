import { existsSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import type Docker from 'dockerode';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { errnoOf } from '../support/system-errors.ts';

const ANSWER_MS = 10_000;
const SOCKET = /^(?:unix|npipe):\/\/(.+)/;
const HOW_TO_GET = 'Install Docker or Podman and start it, or name its socket in DOCKER_HOST.';

/** Whatever serves the Docker API. */
export interface ContainerEngine {
  docker: Docker;
  address: string;
  /** Whether it is reached through a socket of this machine, and so can share its folders. */
  local: boolean;
}

export interface NoContainerEngine {
  reason: string;
  remedy: string;
}

/** The engine in DOCKER_HOST and no other, or else the first that answers at one of the usual sockets. */
export async function findContainerEngine(): Promise<ContainerEngine | NoContainerEngine> {
  const named = process.env.DOCKER_HOST;
  let failure: NoContainerEngine | undefined;
  for (const address of named ? [named] : usualAddresses()) {
    if (address.startsWith('unix://') && !existsSync(address.slice('unix://'.length))) continue;
    const found = await connect(address);
    if ('docker' in found) return found;
    failure ??= found;
  }
  const reason = named
    ? `There is no container engine at ${named}, which DOCKER_HOST names.`
    : 'No container engine was found.';
  return failure ?? { reason, remedy: HOW_TO_GET };
}

export async function needContainerEngine(): Promise<ContainerEngine> {
  const found = await findContainerEngine();
  if ('docker' in found) return found;
  throw new TaskwrightError('missing', `${found.reason} ${found.remedy}`);
}

/** Such as "Podman 4.3.1". */
export async function nameOfEngine({ docker }: ContainerEngine): Promise<string> {
  const { Components = [], Version } = await docker.version();
  return `${Components.some(({ Name }) => Name.startsWith('Podman')) ? 'Podman' : 'Docker'} ${Version}`;
}

export const statusOf = (error: unknown): number | undefined => (error as { statusCode?: number }).statusCode;

/** What the engine said, without the client's wrapping. */
export const saidBy = (error: unknown): string =>
  describeError(error)
    .message.replace(/^\(HTTP code \d+\) .*? - /, '')
    .trim();

/** Puts a failed request into words. Our own errors, and a cancellation, stay as they are. */
export function engineFailure(error: unknown, doing: string): unknown {
  if (error instanceof TaskwrightError || describeError(error).code === 'cancelled') return error;
  const message = `The container engine could not ${doing} (${saidBy(error)}). Check that it is running, and try again.`;
  return new TaskwrightError('broken', message, { cause: error });
}

function usualAddresses(): string[] {
  if (process.platform === 'win32') {
    return ['docker_engine', 'podman-machine-default'].map((pipe) => `npipe:////./pipe/${pipe}`);
  }
  const runtime = process.env.XDG_RUNTIME_DIR ?? `/run/user/${process.getuid?.()}`;
  const inHome = ['.docker/run', '.docker/desktop', '.colima/default', '.orbstack/run', '.rd'];
  return [
    '/var/run/docker.sock',
    ...inHome.map((folder) => join(homedir(), folder, 'docker.sock')),
    join(runtime, 'docker.sock'),
    join(runtime, 'podman/podman.sock'),
    '/run/podman/podman.sock',
    ...(process.platform === 'darwin' ? [join(tmpdir(), 'podman/podman-machine-default-api.sock')] : []),
  ].map((path) => `unix://${path}`);
}

async function connect(address: string): Promise<ContainerEngine | NoContainerEngine> {
  const socketPath = SOCKET.exec(address)?.[1];
  // Loaded only now, since it would slow the start of every command.
  const { default: Client } = await import('dockerode');
  try {
    // It reads any other kind of address, and its certificates, from the environment.
    const docker = new Client(socketPath ? { socketPath } : undefined);
    const ping = docker.ping as (options: { abortSignal: AbortSignal }) => Promise<unknown>;
    await ping.call(docker, { abortSignal: AbortSignal.timeout(ANSWER_MS) });
    return { docker, address, local: socketPath !== undefined };
  } catch (error) {
    if (errnoOf(error) === 'EACCES') {
      const remedy = 'Join the group that owns its socket, or use a rootless engine.';
      return { reason: `The container engine at ${address} is not open to you.`, remedy };
    }
    const cause = describeError(error).code === 'cancelled' ? 'timed out' : (errnoOf(error) ?? saidBy(error));
    return { reason: `No container engine answers at ${address} (${cause}).`, remedy: HOW_TO_GET };
  }
}
