import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { unescape as percentDecode } from 'node:querystring';
import { TaskwrightError } from '#shared/errors.ts';

const URL_PARTS = /^(?:jdbc:)?postgres(?:ql)?(?:\+\w+)?:\/\/(.*?)(?:\?(\w+=.*))?$/is;
const PLACE = /^(?:([^:]*?)(?::(.*))?@)?(\[[^\]]*\]|[^:/@,]*)(?::(\d*))?(?:\/([^@]*))?$/s;
const PAIR = /(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|(\S*))/g;
const SOCKETS = '/var/run/postgresql';
const FROM_ENVIRONMENT = {
  host: 'PGHOST',
  port: 'PGPORT',
  user: 'PGUSER',
  dbname: 'PGDATABASE',
  password: 'PGPASSWORD',
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
};
/** libpq refuses any other, such as those that ORMs add. */
const PASSED_ON =
  /^(host|port|user|dbname|ssl(mode|rootcert|cert|key|crl)|options|connect_timeout|channel_binding)$/;

/** Where a user's own database is, in libpq's terms. */
export interface Address {
  settings: Record<'host' | 'port' | 'user' | 'dbname', string> & Record<string, string>;
  password?: string;
  /** With no secret in it. */
  shown: string;
}

/** Any scheme counts, since a mistyped URL must not be repeated as a path, password and all. */
export const isAddress = (typed: string): boolean =>
  /^["'\s]*([\w+:]+:\/\/|postgres(ql)?:|(host|dbname|user|port)\s*=)|\bpassword\s*=/i.test(typed);

/** A connection URL, or libpq's `host=... dbname=...`. */
export function parseAddress(typed: string): Address {
  const text = typed.trim().replace(/^(["'])(.*)\1$/s, '$2');
  const given = /^\w+\s*=/.test(text) ? pairsIn(text) : partsOf(text);
  const inherited = Object.entries(FROM_ENVIRONMENT).map(([key, name]) => [key, process.env[name]] as const);
  const all = [...inherited, ...given.map(inLibpqTerms)].filter((pair): pair is [string, string] =>
    Boolean(pair[1]),
  );
  const known = Object.fromEntries(all.filter(([key]) => PASSED_ON.test(key)));
  const {
    host = existsSync(SOCKETS) ? SOCKETS : 'localhost',
    port = '5432',
    user = userInfo().username,
  } = known;
  const { dbname = user } = known;
  // As libpq does, since anyone can get a certificate from the system's authorities.
  if (known.sslrootcert === 'system') known.sslmode ??= 'verify-full';
  const place = host.startsWith('/') ? encodeURIComponent(host) : host.includes(':') ? `[${host}]` : host;
  return {
    settings: { connect_timeout: '10', ...known, host, port, user, dbname },
    password: Object.fromEntries(all).password,
    shown: `postgresql://${encodeURIComponent(user)}@${place}:${port}/${encodeURIComponent(dbname)}`,
  };
}

/** For a command line, and so without the password. */
export const connectionString = ({ settings }: Address): string =>
  Object.entries(settings)
    .map(([key, value]) => `${key}='${value.replace(/['\\]/g, '\\$&')}'`)
    .join(' ');

type Pair = readonly [key: string, value: string | undefined];

function inLibpqTerms([key, value]: Pair): Pair {
  if (key === 'ssl' && value === 'true') return ['sslmode', 'require'];
  if (key !== 'service' && key !== 'hostaddr') return [key, value];
  // To pass over it would read another database.
  throw new TaskwrightError(
    'bad-input',
    `"${key}" is not read here. Give the host, the port and the database.`,
  );
}

const pairsIn = (text: string): Pair[] =>
  Array.from(text.matchAll(PAIR), ([, key = '', quoted, plain]) => [
    key,
    quoted?.replace(/\\(.)/g, '$1') ?? plain,
  ]);

/** Not with `URL`, since people paste passwords with "@", "#" or "/" in them. */
function partsOf(url: string): Pair[] {
  const [, rest, query = ''] = URL_PARTS.exec(url) ?? [];
  const place = rest === undefined ? null : PLACE.exec(rest);
  if (!place) {
    throw new TaskwrightError(
      'bad-input',
      'That is not a URL of one PostgreSQL database. Write it as postgresql://user:password@host:port/database, with signs in the password percent-encoded.',
    );
  }
  const [, user, password, host, port, dbname] = place;
  const parts = Object.entries({ user, password, host: host?.replace(/^\[|\]$/g, ''), port, dbname });
  const parameters = query.split('&').map((pair) => pair.split(/=(.*)/s));
  return [...parts, ...parameters].map(([key = '', value]) => [key, value && percentDecode(value)]);
}
