import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import { APART } from '../../../support/processes.ts';
import { readAsset } from '../../assets.ts';
import type { Capture, CaptureContext } from '../../environment.ts';
import { findPostgres } from '../cluster/installation.ts';
import { type Address, connectionString } from '../remote/address.ts';
import { connectTo } from '../remote/connect.ts';
import type { Bytes } from './bytes.ts';
import { restoreDump } from './restorer.ts';
import { captureThrough } from './staging.ts';

const LOCK_WAIT = '--lock-wait-timeout=60s';

interface Unreadable {
  name: string;
  pattern: string;
  lacks: keyof typeof LACKS;
}

const LACKS = {
  table: { note: 'Left out tables that this role may not read', option: '--exclude-table' },
  position: { note: 'Reset sequences that this role may not read', option: '--exclude-table-data' },
  rows: { note: 'Took only the rows that row security shows this role', option: undefined },
};

/** A live database. `pg_dump` reads it in one read-only transaction, and no password of its roles is asked for. */
export async function captureUrl(address: Address, context: CaptureContext): Promise<Capture> {
  const { shown } = address;
  const unreadable = await survey(address, context.job.signal);
  const excluded = unreadable.flatMap(({ pattern, lacks }) => {
    const { option } = LACKS[lacks];
    return option ? [`${option}=${pattern}`] : ['--enable-row-security'];
  });
  const programs = {
    pg_dumpall: ['--roles-only', '--no-role-passwords', `--database=${address.settings.dbname}`],
    pg_dump: ['--create', LOCK_WAIT, ...new Set(excluded)],
  };
  return await captureThrough(shown, context, async ({ cluster }, notes) => {
    for (const { name, lacks } of unreadable) notes.add(LACKS[lacks].note, name);
    for (const [program, args] of Object.entries(programs)) {
      const dump = {
        name: `${shown}, as ${program} prints it`,
        open: () => outputOf(program, args, address, context),
      };
      await restoreDump(dump, cluster, notes, context.job).catch((error: unknown) => {
        throw withAdvice(error, unreadable);
      });
    }
  });
}

async function survey(address: Address, signal: AbortSignal): Promise<Unreadable[]> {
  const { major, version } = await findPostgres();
  await using session = await connectTo(address, signal);
  await session.rows('BEGIN READ ONLY');
  const [row] = await session.rows<{ server_version_num: string }>('SHOW server_version_num');
  const theirs = Math.floor(Number(row?.server_version_num) / 10_000);
  if (theirs > major) {
    throw new TaskwrightError(
      'missing',
      `${address.shown} runs PostgreSQL ${theirs}, which is newer than the pg_dump ${version} here can read. Install PostgreSQL ${theirs} and name the folder of its programs in TASKWRIGHT_POSTGRES, or capture a plain dump of it.`,
    );
  }
  return await session.rows<Unreadable>(readAsset('postgres', 'unreadable.sql'));
}

/** These programs need the network and the user's certificates, so they are not confined. What they print is. */
async function* outputOf(
  program: string,
  args: string[],
  address: Address,
  { job, scratch }: CaptureContext,
): Bytes {
  const { bin } = await findPostgres();
  const connection = ['--no-password', '--encoding=UTF8', `--dbname=${connectionString(address)}`];
  const child = spawn(join(bin, program), [...args, ...connection], {
    env: { ...process.env, PGPASSWORD: address.password, PGHOSTADDR: undefined, PGSERVICE: undefined },
    stdio: ['ignore', 'pipe', 'pipe'],
    ...APART,
    signal: job.signal,
  });
  const ended = Promise.all([once(child, 'close'), text(child.stderr)]);
  // It is awaited below, unless the reader stops early.
  ended.catch(() => {});
  try {
    if (child.pid) child.once('exit', scratch.track(child.pid));
    yield* child.stdout;
    const [[status], said] = await ended;
    if (status !== 0)
      throw new TaskwrightError('bad-input', `${address.shown} could not be read. ${said.trim()}`);
  } finally {
    child.kill();
  }
}

/** What depends on a table that was left out cannot be made. */
function withAdvice(error: unknown, unreadable: Unreadable[]): unknown {
  const tables = unreadable.filter(({ lacks }) => lacks === 'table').map(({ name }) => name);
  if (tables.length === 0 || !(error instanceof TaskwrightError) || error.code !== 'bad-input') return error;
  const advice = `This role may not read ${sample(tables)}. Grant it pg_read_all_data, or connect as another.`;
  return new TaskwrightError('bad-input', `${error.message}\n${advice}`);
}
