import { execFile } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { TaskwrightError } from '#shared/errors.ts';
import { findOnPath } from '../../../support/programs.ts';
import { ifPresent } from '../../../support/system-errors.ts';

/** PostgreSQL's programs on this machine. */
export interface Installation {
  bin: string;
  /** Such as "15.18". */
  version: string;
  major: number;
  /** Where its programs and libraries are, which a confinement must let it read. */
  folders: string[];
}

const OLDEST = 15;
const DEBIAN = '/usr/lib/postgresql';

export const HOW_TO_GET_POSTGRES =
  `Install PostgreSQL ${OLDEST} or later, such as with "apt install postgresql" or "brew install postgresql@17", ` +
  'or name the folder of its programs in TASKWRIGHT_POSTGRES. No server needs to be running.';

const found = new Map<string, Installation>();

export async function findPostgres(): Promise<Installation> {
  const chosen = process.env.TASKWRIGHT_POSTGRES ?? '';
  const known = found.get(chosen);
  if (known) return known;
  let cause = chosen ? `${chosen} holds no PostgreSQL server.` : 'PostgreSQL was not found.';
  for (const bin of chosen ? [chosen] : candidates()) {
    const installation = await ask(bin);
    if (!installation) continue;
    if (installation.major >= OLDEST) {
      found.set(chosen, installation);
      return installation;
    }
    cause = `${bin} holds PostgreSQL ${installation.version}, which is too old.`;
  }
  throw new TaskwrightError('missing', `${cause} ${HOW_TO_GET_POSTGRES}`);
}

function candidates(): string[] {
  const onPath = findOnPath('initdb');
  const versions = (ifPresent(() => readdirSync(DEBIAN)) ?? []).sort((a, b) => Number(b) - Number(a));
  return [
    ...(onPath ? [dirname(realpathSync(onPath))] : []),
    ...versions.map((each) => join(DEBIAN, each, 'bin')),
  ];
}

async function ask(given: string): Promise<Installation | undefined> {
  try {
    const bin = realpathSync(given);
    const { stdout } = await promisify(execFile)(join(bin, 'postgres'), ['--version'], { timeout: 20_000 });
    const version = /\d+(\.\d+)?/.exec(stdout)?.[0] ?? '';
    const folders = ['bin', 'lib', 'lib64', 'share']
      .map((name) => join(dirname(bin), name))
      .filter(existsSync);
    return { bin, version, major: Number.parseInt(version, 10), folders };
  } catch {
    return undefined;
  }
}
