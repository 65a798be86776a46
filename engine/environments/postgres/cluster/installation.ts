import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TaskwrightError } from '#shared/errors.ts';
import { Config } from '../../../settings/config.ts';
import { askProgram, findOnPath } from '../../../support/programs.ts';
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

/** Where packages that stay off the PATH put each version: the folder, and what its name begins with. */
const HOMES = [
  ['/usr/lib/postgresql', ''],
  ['/usr', 'pgsql-'],
  ['/opt/homebrew/opt', 'postgresql@'],
  ['/usr/local/opt', 'postgresql@'],
  ['/home/linuxbrew/.linuxbrew/opt', 'postgresql@'],
  ['/Applications/Postgres.app/Contents/Versions', ''],
  [join(process.env.PROGRAMFILES ?? '/', 'PostgreSQL'), ''],
] as const;

export const HOW_TO_GET_POSTGRES =
  `Install PostgreSQL ${OLDEST} or later, such as with "apt install postgresql", "brew install postgresql@17", ` +
  'Postgres.app or the installer for Windows, or name the folder of its programs in Settings or TASKWRIGHT_POSTGRES. No server needs to be running.';

const found = new Map<string, Installation>();

export async function findPostgres(chosen = new Config().machine().postgres): Promise<Installation> {
  const known = found.get(chosen);
  if (known) return known;
  let cause = chosen ? `${chosen} holds no PostgreSQL server.` : 'PostgreSQL was not found.';
  for (const bin of chosen ? [chosen, join(chosen, 'bin')] : candidates()) {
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

/** The one on the PATH, and then the newest. */
function candidates(): string[] {
  const onPath = findOnPath('initdb');
  const packaged = HOMES.flatMap(([home, prefix]) =>
    (ifPresent(() => readdirSync(home)) ?? [])
      .map((name) => ({ name, major: name.startsWith(prefix) ? Number(name.slice(prefix.length)) : 0 }))
      .filter(({ major }) => major > 0)
      .map(({ name, major }) => ({ bin: join(home, name, 'bin'), major })),
  );
  return [
    ...(onPath ? [dirname(realpathSync(onPath))] : []),
    ...packaged.sort((a, b) => b.major - a.major).map(({ bin }) => bin),
  ];
}

async function ask(given: string): Promise<Installation | undefined> {
  try {
    const bin = realpathSync(given);
    const stdout = await askProgram(join(bin, 'postgres'), ['--version']);
    const version = /\d+(\.\d+)?/.exec(stdout)?.[0] ?? '';
    const folders = ['bin', 'lib', 'lib64', 'share']
      .map((name) => join(dirname(bin), name))
      .filter(existsSync);
    return { bin, version, major: Number.parseInt(version, 10), folders };
  } catch {
    return undefined;
  }
}
