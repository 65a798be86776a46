import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** As `taskwright_door.py` reads it. Any other address is the path of a Unix socket. */
const PORT_AND_KEY = /^tcp:(\d+):(\w*)$/;

/** On Windows, neither Node nor Python has them. */
export const hasUnixSockets = (): boolean =>
  process.platform !== 'win32' && process.env.TASKWRIGHT_SOCKETS !== 'tcp';

/** A way into a server of the engine's, which the machine's other users do not have. */
export interface Door extends AsyncDisposable {
  readonly address: string;
}

/** A Unix socket at `path`, in a private folder. Where there are none, a loopback port whose visitors send a key first. */
export async function openDoor(path: string, admit: (visitor: Socket) => void): Promise<Door> {
  const key = hasUnixSockets() ? undefined : randomBytes(16).toString('hex');
  const visitors = new Set<Socket>();
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (visitor) => {
    visitors.add(visitor);
    visitor.on('error', () => visitor.destroy()).on('close', () => visitors.delete(visitor));
    if (key) expectKey(visitor, Buffer.from(key), admit);
    else admit(visitor);
  });
  await once(server.listen(key ? { host: '127.0.0.1', port: 0 } : { path }), 'listening');
  return {
    address: key ? addressOfPort((server.address() as AddressInfo).port, key) : path,
    async [Symbol.asyncDispose]() {
      for (const visitor of visitors) visitor.destroy();
      await new Promise((done) => server.close(done));
    },
  };
}

/** With no key, for a server that has a guard of its own. */
export const addressOfPort = (port: number, key = ''): string => `tcp:${port}:${key}`;

export const portOf = (address: string): number | undefined =>
  Number(PORT_AND_KEY.exec(address)?.[1]) || undefined;

export function enter(address: string): Socket {
  const [, port, key = ''] = PORT_AND_KEY.exec(address) ?? [];
  if (!port) return connect(address);
  const socket = connect({ host: '127.0.0.1', port: Number(port), noDelay: true });
  socket.write(key);
  return socket;
}

function expectKey(visitor: Socket, key: Buffer, admit: (visitor: Socket) => void): void {
  const leave = (): void => void visitor.destroy();
  const look = (): void => {
    const given: Buffer | null = visitor.read(key.length);
    if (!given) return;
    visitor.off('readable', look).off('end', leave);
    if (given.length !== key.length || !timingSafeEqual(given, key)) leave();
    // A stream forgets its listener only in the next tick, and would not flow before.
    else process.nextTick(admit, visitor);
  };
  visitor.on('readable', look).on('end', leave);
}
