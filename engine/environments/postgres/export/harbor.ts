import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Job } from '../../../support/job.ts';
import { writeFilled } from '../../../support/package.ts';
import { assetPath, readAsset } from '../../assets.ts';
import type { HarborImage } from '../../harnesses.ts';
import { databaseOf } from '../../shapes/tables/database.ts';
import type { Snapshot } from '../../snapshot.ts';
import { aptPackageOf } from '../cluster/extensions.ts';
import { findPostgres } from '../cluster/installation.ts';
import { DATABASE, PORT, SUPERUSER } from '../cluster/session.ts';
import { contractAt, urlAt } from '../contract.ts';
import { keepRoles, portableSteps, withStaleRows } from './portable.ts';
import { writeScript } from './sql-file.ts';

/** Holds the cluster and its socket. */
const HOME = '/srv/postgres';
const ENDPOINT = { host: HOME, port: PORT };
const STATE = 'state.sql';
const SERVER = { name: 'postgres-mcp', version: '0.3.0' };
const PYTHON = ['python3-psycopg2', 'python3-venv'];
/** For a machine that has no PostgreSQL to go by. */
const USUAL_MAJOR = 17;

/** The image has the major version that tasks are validated on here, and the state's roles and extensions. */
export async function exportImage(snapshot: Snapshot, folder: string, job: Job): Promise<HarborImage> {
  const database = databaseOf(snapshot);
  const { major } = await findPostgres().catch(() => ({ major: USUAL_MAJOR }));
  const extensions = [...database.entries.values()].flatMap(
    ({ kind, name }) => (kind === 'extension' && aptPackageOf(name, major)) || [],
  );
  writeFilled(assetPath('postgres', 'harbor'), folder, {
    major: String(major),
    packages: [...PYTHON, ...new Set(extensions)].join(' '),
    package: SERVER.name,
    version: SERVER.version,
    home: HOME,
    port: String(PORT),
    user: SUPERUSER,
    database: DATABASE,
    url: urlAt(ENDPOINT),
  });
  for (const name of ['postgresql.conf', 'pg_hba.conf'])
    writeFileSync(join(folder, name), readAsset('postgres', name));
  const steps = [...portableSteps(database)].flatMap(withStaleRows);
  await writeScript({ database, keep: keepRoles('true'), steps }, join(folder, STATE), job);
  return {
    stateFile: STATE,
    server: SERVER,
    variables: { database: DATABASE },
    verifier: contractAt(ENDPOINT),
  };
}
