import { text } from 'node:stream/consumers';
import { CONTAINER_SCHEME } from '#shared/container.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { ProgramFailure, SourceContainer } from '../../../containers/source-container.ts';
import { readAsset } from '../../assets.ts';
import type { Capture, CaptureContext } from '../../environment.ts';
import type { Bytes } from './bytes.ts';
import { captureDumps } from './staging.ts';

const MAINTENANCE = 'postgres';
const NOT_FOUND = [126, 127];
/** The one that it connects to comes first. */
const DATABASES = `SELECT json_agg(datname ORDER BY datname <> current_database(), datname)
  FROM pg_catalog.pg_database WHERE datallowconn AND NOT datistemplate`;

/** Runs a program of the container's on a database, or on the container's own if that is empty. */
type Run = (database: string, program: string, ...args: string[]) => Bytes;

/** `docker:CONTAINER[/DATABASE]`, dumped by the container's own programs, which always suit its server. */
export async function captureContainer(typed: string, context: CaptureContext): Promise<Capture> {
  const [, name, named] = /^([^:/]+)(?:\/(.*))?$/s.exec(typed.slice(CONTAINER_SCHEME.length)) ?? [];
  if (!name) {
    throw new TaskwrightError('bad-input', 'Name a container and perhaps a database, as in docker:db/shop.');
  }
  const container = await SourceContainer.find(name);
  if (!container.running) {
    throw new TaskwrightError(
      'bad-input',
      `The container "${container.name}" is not running. Start it first.`,
    );
  }
  const run = runnerIn(container, context.job.signal);
  const database = await chooseDatabase(container, run, named);
  const source = `${CONTAINER_SCHEME}${container.name}/${database}`;
  const roles = (): Bytes => run(database, 'pg_dumpall', '--roles-only', '--no-role-passwords');
  const rest = (): Bytes =>
    run(database, 'pg_dump', '--create', '--encoding=UTF8', '--lock-wait-timeout=60000');
  return captureDumps(
    source,
    [
      { name: `The roles of ${source}`, open: roles },
      { name: `The dump of ${source}`, open: rest },
    ],
    context,
  );
}

function runnerIn(container: SourceContainer, signal: AbortSignal): Run {
  const shell = ['sh', '-c', readAsset('postgres', 'in-container.sh'), 'sh'];
  return async function* (database, program, ...args) {
    try {
      yield* container.output([...shell, database, program, '--no-password', ...args], signal);
    } catch (error) {
      if (!(error instanceof ProgramFailure)) throw error;
      const cause = NOT_FOUND.includes(error.status)
        ? `"${container.name}" has no ${program} to run. Name a container that runs PostgreSQL`
        : `${program} failed in "${container.name}": ${error.message}\nCheck its server and its POSTGRES_USER`;
      throw new TaskwrightError('bad-input', `${cause}, or capture from the database's URL.`);
    }
  };
}

async function chooseDatabase(container: SourceContainer, run: Run, named?: string): Promise<string> {
  // A database that is named may well be there when the container's own is not.
  const listed = await text(run('', 'psql', '-AtXc', DATABASES)).catch((error) => {
    if (named && error.code === 'bad-input') return JSON.stringify([named]);
    throw error;
  });
  const all: [string, ...string[]] = JSON.parse(listed);
  if (named) {
    if (all.includes(named)) return named;
    throw new TaskwrightError(
      'not-found',
      `"${container.name}" has no database "${named}". It has: ${all.join(', ')}.`,
    );
  }
  const [own, ...others] = all;
  if (own !== MAINTENANCE || container.hasVariable('POSTGRES_DB')) return own;
  if (others.length <= 1) return others[0] ?? own;
  throw new TaskwrightError(
    'bad-input',
    `"${container.name}" has several databases: ${others.join(', ')}. Name one, as in ${CONTAINER_SCHEME}${container.name}/${others[0]}.`,
  );
}
