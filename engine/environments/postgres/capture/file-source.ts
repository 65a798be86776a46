import { createReadStream, createWriteStream, existsSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { errnoOf } from '../../../support/system-errors.ts';
import type { Capture, CaptureContext } from '../../environment.ts';
import { findCustody } from '../cluster/custody.ts';
import { findPostgres } from '../cluster/installation.ts';
import { Launched } from '../cluster/launch.ts';
import { type Bytes, peek } from './bytes.ts';
import { captureDumps } from './staging.ts';

const SNIFFED_BYTES = 262;
/** By their first bytes, in hexadecimal. */
const UNREAD: Record<string, string> = {
  '504b0304': 'a .zip archive. Unpack it, and capture the dump',
  '28b52ffd': 'compressed with zstd. Unpack it, and capture the dump',
  '04224d18': 'compressed with lz4. Unpack it, and capture the dump',
  fd377a58: 'compressed with xz. Unpack it, and capture the dump',
  '425a68': 'compressed with bzip2. Unpack it, and capture the dump',
  '53514c69746520': 'an SQLite database. Convert it first, such as with pgloader',
};

/** A dump in any of `pg_dump`'s formats, gzipped or not. It is told by its content, since names mislead. */
export async function captureFile(
  path: string,
  database: string | undefined,
  context: CaptureContext,
): Promise<Capture> {
  const source = basename(path) + (database ? `#${database}` : '');
  const fromArchive = (archive: string): Promise<Capture> => {
    const open = (): Bytes => sqlOf(realpathSync(archive), path, context);
    return captureDumps(
      source,
      [{ name: `${path}, as "pg_restore -C -f -" prints it`, open, database }],
      context,
    );
  };
  if (statSync(path).isDirectory()) {
    if (existsSync(join(path, 'toc.dat'))) return await fromArchive(path);
    throw refusal(
      path,
      'is a folder with no toc.dat, so pg_dump did not write it. Name the dump or the script in it',
    );
  }

  const file = createReadStream(path);
  try {
    const [outside, raw] = await peek(file, SNIFFED_BYTES);
    const isGzipped = outside.toString('hex', 0, 2) === '1f8b';
    const [start, bytes] = isGzipped ? await peek(gunzip(raw, path), SNIFFED_BYTES) : [outside, raw];
    const unread = Object.entries(UNREAD).find(([mark]) => start.toString('hex', 0, 8).startsWith(mark));
    if (unread) throw refusal(path, `is ${unread[1]}`);
    if (start.toString('latin1', 0, 5) !== 'PGDMP' && start.toString('latin1', 257, 262) !== 'ustar') {
      return await captureDumps(source, [{ name: path, open: () => bytes, database }], context);
    }
    if (!isGzipped && statSync(path).isFile()) return await fromArchive(path);
    // pg_restore may need to seek.
    using folder = context.scratch.temporary('archive');
    const copy = join(folder.path, 'archive');
    await pipeline(bytes, createWriteStream(copy), { signal: context.job.signal });
    return await fromArchive(copy);
  } finally {
    file.destroy();
  }
}

async function* gunzip(bytes: Bytes, path: string): Bytes {
  try {
    const unzipped = createGunzip();
    // Reading throws the same error.
    pipeline(bytes, unzipped).catch(() => {});
    yield* unzipped;
  } catch (error) {
    if (errnoOf(error)) throw error;
    throw refusal(
      path,
      `is corrupt or cut short (${describeError(error).message}). Make or download it again`,
    );
  }
}

async function* sqlOf(archive: string, path: string, { scratch }: CaptureContext): Bytes {
  const installation = await findPostgres();
  const launch = { program: 'pg_restore', args: ['--create', '--file=-', archive], readable: [archive] };
  const launched = await Launched.start({ installation, custody: await findCustody(), scratch }, launch);
  try {
    yield* launched.output;
    if ((await launched.ended) === 0) return;
  } finally {
    launched.child.stdout?.destroy();
    await launched.stop();
  }
  const said = launched.complaints.replaceAll('pg_restore: error: ', '').trim();
  if (!said.includes('unsupported version')) {
    throw refusal(path, `is not a whole archive of pg_dump's (${said}). Make or download it again`);
  }
  throw new TaskwrightError(
    'missing',
    `${path} was written by a newer pg_dump than PostgreSQL ${installation.version} here can read. Name a newer one's programs in TASKWRIGHT_POSTGRES, or dump as plain SQL.`,
  );
}

const refusal = (path: string, cause: string): Error => new TaskwrightError('bad-input', `${path} ${cause}.`);
