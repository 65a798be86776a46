import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { Session } from '#engine/environments/postgres/cluster/session.ts';
import { emptyDatabase, LiveDatabase } from '#engine/environments/postgres/live-database.ts';
import { quietJob } from '#engine/support/job.ts';
import { folderWith } from './folders.ts';

/** A private cluster that plays the user's own server. Roles other than `postgres` need their password. */
export async function startOwnServer({ workspace: { objects, scratch } }) {
  const live = await LiveDatabase.start(emptyDatabase(objects), {
    folder: folderWith(),
    scratch,
    job: quietJob(),
  });
  onTestFinished(() => live.dispose());
  const { sockets, installation } = live.cluster;
  const url = (database, login = 'postgres') =>
    `postgresql://${login}@${encodeURIComponent(sockets)}:5432/${database}`;
  return {
    sockets,
    url,
    async query(database, sql) {
      await using session = await Session.open(live.cluster.endpoint, '', database);
      return await session.rows(sql);
    },
    run: (program, database, ...args) =>
      promisify(execFile)(join(installation.bin, program), [...args, '--dbname', url(database)]),
  };
}
