import { existsSync } from 'node:fs';
import type Docker from 'dockerode';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { errnoOf } from '../support/system-errors.ts';
import { chosenEngine, clientOptions, socketOf, usualAddresses } from './addresses.ts';

const ANSWER_MS = 10_000;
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

/** The engine that the user has chosen and no other, or else the first that answers at one of the usual sockets. */
export async function findContainerEngine(): Promise<ContainerEngine | NoContainerEngine> {
  const chosen = chosenEngine();
  const named = chosen?.address;
  if (chosen && !named) {
    return {
      reason: `No socket of this machine is named by ${chosen.by}.`,
      remedy: 'Choose another with "docker context use", or name the engine in DOCKER_HOST.',
    };
  }
  let failure: NoContainerEngine | undefined;
  for (const address of named ? [named] : usualAddresses()) {
    if (address.startsWith('unix://') && !existsSync(address.slice('unix://'.length))) continue;
    const found = await connect(address);
    if ('docker' in found) return found;
    failure ??= found;
  }
  const reason = named
    ? `There is no container engine at ${named}, which ${chosen.by} names.`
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

async function connect(address: string): Promise<ContainerEngine | NoContainerEngine> {
  // Loaded only now, since it would slow the start of every command.
  const { default: Client } = await import('dockerode');
  try {
    const docker = new Client(clientOptions(address));
    const ping = docker.ping as (options: { abortSignal: AbortSignal }) => Promise<unknown>;
    await ping.call(docker, { abortSignal: AbortSignal.timeout(ANSWER_MS) });
    return { docker, address, local: socketOf(address) !== undefined };
  } catch (error) {
    if (errnoOf(error) === 'EACCES') {
      const remedy = 'Join the group that owns its socket, or use a rootless engine.';
      return { reason: `The container engine at ${address} is not open to you.`, remedy };
    }
    const cause = describeError(error).code === 'cancelled' ? 'timed out' : (errnoOf(error) ?? saidBy(error));
    return { reason: `No container engine answers at ${address} (${cause}).`, remedy: HOW_TO_GET };
  }
}
