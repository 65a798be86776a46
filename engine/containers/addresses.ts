import { existsSync, readFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DockerOptions } from 'dockerode';
import { z } from 'zod';
import { sha256 } from '../support/hash.ts';
import { ifJson } from '../support/json.ts';

const SOCKET = /^(?:unix|npipe):\/\/(.+)/;
const PIPES = ['docker_engine', 'dockerDesktopLinuxEngine', 'podman-machine-default'];
const IN_HOME = [
  '.docker/run',
  '.docker/desktop',
  '.colima/default',
  '.config/colima/default',
  '.orbstack/run',
  '.rd',
];

const ClientConfig = z.object({ currentContext: z.string() });
const Context = z.object({ Endpoints: z.object({ docker: z.object({ Host: z.string() }) }) });

export const socketOf = (address: string): string | undefined => SOCKET.exec(address)?.[1];

/** The engine that the `docker` command would use, if the user has chosen one. A context may lack an address that we can use. */
export function chosenEngine(): { address: string | undefined; by: string } | undefined {
  const { DOCKER_HOST, DOCKER_CONTEXT } = process.env;
  if (DOCKER_HOST) return { address: DOCKER_HOST, by: 'DOCKER_HOST' };
  const name = DOCKER_CONTEXT || read('config.json', ClientConfig)?.currentContext;
  if (!name || name === 'default') return undefined;
  const host = read(`contexts/meta/${sha256(name)}/meta.json`, Context)?.Endpoints.docker.Host;
  return { address: host && socketOf(host) ? host : undefined, by: `the Docker context "${name}"` };
}

export function usualAddresses(): string[] {
  if (process.platform === 'win32') return PIPES.map((pipe) => `npipe:////./pipe/${pipe}`);
  const runtime = process.env.XDG_RUNTIME_DIR ?? `/run/user/${process.getuid?.()}`;
  return [
    '/var/run/docker.sock',
    ...IN_HOME.map((folder) => join(homedir(), folder, 'docker.sock')),
    join(runtime, 'docker.sock'),
    join(runtime, 'podman/podman.sock'),
    '/run/podman/podman.sock',
    ...(process.platform === 'darwin' ? [join(tmpdir(), 'podman/podman-machine-default-api.sock')] : []),
  ].map((path) => `unix://${path}`);
}

/** dockerode reads the rest from DOCKER_HOST, but knows neither Docker's usual ports nor all that turns TLS on. */
export function clientOptions(address: string): DockerOptions {
  const socketPath = socketOf(address);
  if (socketPath) return { socketPath };
  if (address.startsWith('ssh://')) return {};
  const { DOCKER_TLS_VERIFY, DOCKER_CERT_PATH } = process.env;
  const port = /:(\d+)(\/|$)/.exec(address)?.[1] ?? (DOCKER_TLS_VERIFY ? 2376 : 2375);
  if (!DOCKER_TLS_VERIFY) return { port };
  const [ca, cert, key] = ['ca', 'cert', 'key']
    .map((name) => join(DOCKER_CERT_PATH || configFolder(), `${name}.pem`))
    .map((path) => (existsSync(path) ? readFileSync(path) : undefined));
  return { port, protocol: 'https', ca, cert, key };
}

const configFolder = (): string => process.env.DOCKER_CONFIG || join(homedir(), '.docker');

/** As for `docker` itself, a file that cannot be read says nothing. */
function read<T>(name: string, schema: z.ZodType<T>): T | undefined {
  try {
    return ifJson(readFileSync(join(configFolder(), name), 'utf8'), schema);
  } catch {
    return undefined;
  }
}
