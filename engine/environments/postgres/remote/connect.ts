import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { Session } from '../cluster/session.ts';
import type { Address } from './address.ts';

const UNREACHABLE = /^(ECONN|ENOTFOUND|EAI_|ETIMEDOUT|E(HOST|NET)UNREACH|ENOENT|EADDRNOTAVAIL)/;

/** A session on a user's own server, which hangs up when `signal` aborts. TLS goes by libpq's `sslmode`. */
export async function connectTo(address: Address, signal: AbortSignal): Promise<Session> {
  const { host, port, user, dbname, options, connect_timeout, sslmode = 'prefer' } = address.settings;
  const open = (ssl: ConnectionOptions | false): Promise<Session> =>
    Session.connect({
      host,
      port: Number(port),
      user,
      password: address.password,
      database: dbname,
      options,
      ssl,
      enableChannelBinding: address.settings.channel_binding === 'require',
      application_name: 'taskwright',
      connectionTimeoutMillis: Number(connect_timeout) * 1000,
    });
  const tls = sslmode !== 'disable' && !host.startsWith('/') && tlsOf(address, sslmode);
  const session = await open(tls)
    .catch((error: Error) => {
      const mayBePlain = /^(prefer|allow)$/.test(sslmode) && /support SSL|pg_hba/.test(error.message);
      if (tls && mayBePlain) return open(false);
      throw error;
    })
    .catch((error: Error) => {
      throw explain(error, address);
    });
  signal.addEventListener('abort', () => session.cut(), { once: true });
  return session;
}

function tlsOf({ settings }: Address, mode: string): ConnectionOptions {
  const read = (key: string, usual: string): Buffer | undefined => {
    const path = settings[key] ?? join(homedir(), '.postgresql', usual);
    return path !== 'system' && (settings[key] || existsSync(path)) ? readFileSync(path) : undefined;
  };
  const ca = read('sslrootcert', 'root.crt');
  return {
    ca,
    cert: read('sslcert', 'postgresql.crt'),
    key: read('sslkey', 'postgresql.key'),
    rejectUnauthorized: mode.startsWith('verify') || (mode === 'require' && ca !== undefined),
    ...(mode !== 'verify-full' && { checkServerIdentity: () => undefined }),
  };
}

function explain(error: Error & { code?: string }, { shown, password }: Address): Error {
  const { message } = describeError(error);
  if (error.code === '28P01' || /password must be a/.test(message)) {
    const cause = password ? 'refused the password' : 'needs a password';
    const remedy = "Check the user's name, and give the password in the URL, in PGPASSWORD or in ~/.pgpass.";
    return new TaskwrightError('bad-input', `${shown} ${cause}. ${remedy}`);
  }
  if (UNREACHABLE.test(error.code ?? '') || /timeout|terminated/i.test(message)) {
    const remedy = 'Check the host and the port, and that the server is running.';
    return new TaskwrightError(
      'bad-input',
      `${shown} cannot be reached (${error.code ?? message}). ${remedy}`,
    );
  }
  return new TaskwrightError('bad-input', `${shown} cannot be connected to: ${message}. Check the URL.`);
}
