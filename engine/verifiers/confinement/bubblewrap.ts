import { lstatSync, readlinkSync } from 'node:fs';
import { startChild } from '../../support/child.ts';
import { hasUnixSockets } from '../../support/door.ts';
import { askProgram, findOnPath } from '../../support/programs.ts';
import {
  type Access,
  type Confinement,
  type NoConfinement,
  TEMPORARY,
  TEMPORARY_BYTES,
} from './confinement.ts';

export interface Bubblewrap extends Confinement {
  /** A command that runs `command` confined. Paths stay the same. */
  wrap(command: readonly string[], access: Access & { cwd: string }): string[];
}

/** Named one by one: all of /usr or /etc could hold a workspace, or a key. */
const SYSTEM = [
  ...['bin', 'sbin', 'lib', 'lib32', 'lib64'].flatMap((name) => [`/${name}`, `/usr/${name}`]),
  ...['libexec', 'share', 'local/bin', 'local/lib'].map((name) => `/usr/${name}`),
  ...['alternatives', 'ld.so.cache', 'localtime', 'mime.types'].map((name) => `/etc/${name}`),
  '/nix/store',
];

const ISOLATION = ['--unshare-all', '--as-pid-1', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'];

let found: Bubblewrap | undefined;

/** bubblewrap, if it is installed and this system lets it make namespaces. */
export async function findBubblewrap(): Promise<Bubblewrap | NoConfinement> {
  if (process.env.TASKWRIGHT_CONFINEMENT === 'none') {
    return { reason: 'TASKWRIGHT_CONFINEMENT turns it off.', remedy: 'Unset that variable.' };
  }
  if (process.platform !== 'linux') {
    return { reason: 'bubblewrap runs only on Linux.', remedy: "Validate other people's tasks on Linux." };
  }
  if (!hasUnixSockets()) {
    return {
      reason: 'TASKWRIGHT_SOCKETS asks for ports, which bubblewrap shuts out.',
      remedy: 'Unset that variable.',
    };
  }
  if (found) return found;
  const program = findOnPath('bwrap');
  if (!program) {
    return {
      reason: 'bubblewrap is not installed.',
      remedy: 'Install it, such as with "apt install bubblewrap".',
    };
  }
  const run = ([file = '', ...args]: string[]): Promise<string> => askProgram(file, args);
  try {
    const confinement = bubblewrap(program, (await run([program, '--version'])).trim());
    await run(
      confinement.wrap(['/bin/sh', '-c', ':'], { readable: [], writable: [], sockets: [], cwd: '/' }),
    );
    found = confinement;
    return confinement;
  } catch (error) {
    const said = (error as { stderr?: string }).stderr?.trim().split('\n')[0] || 'it gave no reason';
    const remedy = 'Allow unprivileged user namespaces for bwrap, in AppArmor or in the container.';
    return { reason: `bubblewrap cannot run here (${said}).`, remedy };
  }
}

function bubblewrap(program: string, name: string): Bubblewrap {
  const size = /\b0\.[0-6]\./.test(name) ? [] : ['--size', String(TEMPORARY_BYTES)];
  const base = [
    ...ISOLATION,
    ...SYSTEM.flatMap(share),
    ...['--proc', '/proc', '--dev', '/dev'],
    ...TEMPORARY.flatMap((path) => [...size, '--tmpfs', path]),
  ];
  const wrap: Bubblewrap['wrap'] = (command, { readable, writable, sockets, cwd }) => [
    program,
    ...base,
    ...[...readable, ...sockets].flatMap((path) => ['--ro-bind-try', path, path]),
    ...writable.flatMap((path) => ['--bind', path, path]),
    ...['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', cwd, '--'],
    ...command,
  ];
  return {
    name,
    temporary: TEMPORARY,
    seesChanges: true,
    wrap,
    start: (command, access, tracker) =>
      startChild({ ...command, words: wrap(command.words, { ...access, cwd: command.cwd }) }, tracker),
  };
}

function share(path: string): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  const merged = stats.isSymbolicLink() && !path.startsWith('/etc/');
  return merged ? ['--symlink', readlinkSync(path), path] : ['--ro-bind-try', path, path];
}
