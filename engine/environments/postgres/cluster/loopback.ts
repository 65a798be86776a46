import { once } from 'node:events';
import { chmodSync, chownSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { readAsset } from '../../assets.ts';
import type { Owner } from './custody.ts';
import type { Endpoint } from './session.ts';

const HOST = '127.0.0.1';

/**
 * How a cluster is reached where there are no Unix sockets: on a port, with a key in a private folder. A password
 * would not do, since the superuser's belongs to the state, and a solver may change it.
 */
export class Loopback {
  port = 0;
  readonly folder: string;
  readonly #pair: { key: string; cert: string };

  private constructor(folder: string, pair: { key: string; cert: string }) {
    this.folder = folder;
    this.#pair = pair;
  }

  /** One certificate is the server's, the clients', and the authority of both. */
  static async create(folder: string, owner: Owner | undefined): Promise<Loopback> {
    const { generate } = await import('selfsigned');
    const { private: key, cert } = await generate([{ name: 'commonName', value: HOST }], {
      keyType: 'ec',
      algorithm: 'sha256',
      // A server's clock may be shifted.
      notBeforeDate: new Date('2000-01-01'),
      notAfterDate: new Date('2200-01-01'),
      extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: HOST }] }],
    });
    const rules = readAsset('postgres', 'pg_hba-loopback.conf');
    const files = { 'client.key': key, 'server.key': key, 'both.crt': cert, 'pg_hba.conf': rules };
    for (const [name, text] of Object.entries(files)) {
      writeFileSync(join(folder, name), text);
      chmodSync(join(folder, name), name.endsWith('.key') ? 0o600 : 0o644);
    }
    if (owner) chownSync(join(folder, 'server.key'), owner.uid, owner.gid);
    return new Loopback(folder, { key, cert });
  }

  /** The server's arguments. Each start takes a new port, since the last may have been given away meanwhile. */
  async nextArguments(): Promise<string[]> {
    this.port = await freePort();
    return Object.entries({
      listen_addresses: HOST,
      port: this.port,
      unix_socket_directories: '',
      hba_file: join(this.folder, 'pg_hba.conf'),
      ssl: 'on',
      ssl_key_file: join(this.folder, 'server.key'),
      ssl_cert_file: join(this.folder, 'both.crt'),
      ssl_ca_file: join(this.folder, 'both.crt'),
    }).map(([name, value]) => `--${name}=${value}`);
  }

  get endpoint(): Endpoint {
    const cert = join(this.folder, 'both.crt');
    return {
      host: HOST,
      port: this.port,
      ssl: { ...this.#pair, ca: this.#pair.cert },
      env: {
        PGSSLMODE: 'verify-ca',
        PGSSLROOTCERT: cert,
        PGSSLCERT: cert,
        PGSSLKEY: join(this.folder, 'client.key'),
      },
    };
  }
}

/** PostgreSQL cannot be told to pick one. */
async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, HOST), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
