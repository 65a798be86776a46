import { readdirSync, statSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { TaskwrightError } from '#shared/errors.ts';
import { portOf } from '../../support/door.ts';
import { readTemplate } from '../../support/package.ts';
import { type Image, startIsolated } from './image.ts';

/** A port, or the path of a Unix socket. */
type Place = number | string;

export interface Tunnel extends AsyncDisposable {
  /** The container whose loopback and sockets stand in for this machine's. */
  id: string;
}

/** Where an address leads. A folder stands for the sockets in it. */
export function placesAt(address: string): Place[] {
  const port = portOf(address);
  if (port) return [port];
  if (!statSync(address).isDirectory()) return [address];
  return readdirSync(address, { withFileTypes: true }).flatMap((entry) =>
    entry.isSocket() ? join(address, entry.name) : [],
  );
}

/**
 * No socket can be shared with a virtual machine, and a container with no network reaches no port. So a second
 * container listens in their places, and leads to these and to nothing else.
 */
export async function openTunnel(image: Image & { executable: string }, places: Place[]): Promise<Tunnel> {
  const child = await startIsolated(
    // A new volume is root's.
    { ...image, user: '0:0' },
    {
      words: [image.executable, '-I', '-c', readTemplate('containers/tunnel.py'), ...places.map(String)],
      cwd: '/',
      listens: true,
      binds: [],
      volumes: places.flatMap((place) => (typeof place === 'string' ? dirname(place) : [])),
    },
  );
  const complaints = text(child.stderr);
  const connections = new Map<string, Socket>();
  const open = (number: string, place: Place): Socket => {
    const socket =
      typeof place === 'string' ? connect(place) : connect({ host: '127.0.0.1', port: place, noDelay: true });
    connections.set(number, socket);
    return socket
      .on('data', (bytes) => child.stdin.write(`${number} ${bytes.toString('base64')}\n`))
      .on('error', () => {})
      .on('close', () => child.stdin.write(`${number} \n`));
  };
  const ready = await new Promise<boolean>((resolve) => {
    createInterface({ input: child.stdout })
      .on('close', () => resolve(false))
      .on('line', (line) => {
        const [number = '', door, data] = line.split(' ');
        const place = places[Number(door)];
        if (place === undefined) return resolve(true);
        const socket = connections.get(number) ?? open(number, place);
        if (data) socket.write(data, 'base64');
        else socket.end();
      });
  });
  const dispose = async (): Promise<void> => {
    await child[Symbol.asyncDispose]();
    for (const socket of connections.values()) socket.destroy();
  };
  if (ready) return { id: child.id, [Symbol.asyncDispose]: dispose };
  await dispose();
  throw new TaskwrightError(
    'broken',
    `The container could not be led to its sandbox: ${(await complaints).trim().split('\n').at(-1)}`,
  );
}
