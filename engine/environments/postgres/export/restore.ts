import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import type { Job } from '../../../support/job.ts';
import { userPath } from '../../../support/paths.ts';
import { rename } from '../../../support/rename.ts';
import { readAsset } from '../../assets.ts';
import { databaseOf } from '../../shapes/tables/database.ts';
import type { Snapshot } from '../../snapshot.ts';
import { type Address, isAddress, parseAddress } from '../remote/address.ts';
import { connectTo } from '../remote/connect.ts';
import { writeDatabase } from '../write-database.ts';
import { keepRoles, portableSteps, refreshing } from './portable.ts';
import { type Script, writeScript } from './sql-file.ts';

/** Into an empty database, or a new `.sql` file. Either way, all of it is written or none. */
export async function restoreState(snapshot: Snapshot, destination: string, job: Job): Promise<string> {
  const database = databaseOf(snapshot);
  const script = { database, keep: keepRoles('true'), steps: refreshing(portableSteps(database)) };
  return await (isAddress(destination)
    ? toServer(script, parseAddress(destination), job)
    : toFile(script, userPath(destination), job));
}

async function toServer({ database, keep, steps }: Script, address: Address, job: Job): Promise<string> {
  await using session = await connectTo(address, job.signal);
  const found = await session.rows<{ name: string }>(readAsset('postgres', 'contents.sql'));
  if (found.length > 0) {
    throw new TaskwrightError(
      'bad-input',
      `${address.shown} is not empty: it has ${sample(found.map(({ name }) => name))}. Make a new database, such as with createdb, and restore into that.`,
    );
  }
  try {
    await session.rows(`BEGIN; SET LOCAL statement_timeout = 0; ${keep}`);
    await writeDatabase(database, session, job, steps);
    await session.rows('ANALYZE; COMMIT');
  } catch (error) {
    job.signal.throwIfAborted();
    const { code, message } = describeError(error);
    throw new TaskwrightError(code, `Nothing was written to ${address.shown}. ${message}`);
  }
  return address.shown;
}

async function toFile(script: Script, path: string, job: Job): Promise<string> {
  if (!/\.sql$/i.test(path)) {
    throw new TaskwrightError(
      'bad-input',
      "A database is restored to an empty database's URL, or to a new .sql file.",
    );
  }
  if (existsSync(path))
    throw new TaskwrightError('bad-input', `${path} already exists. Choose another name.`);
  const partial = `${path}.${process.pid}.partial`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    await writeScript(script, partial, job);
    rename(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
  return path;
}
