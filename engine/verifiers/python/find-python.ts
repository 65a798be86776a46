import { existsSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { TaskwrightError } from '#shared/errors.ts';
import { allOnPath, askProgram } from '../../support/programs.ts';

export interface Python {
  executable: string;
  version: string;
  /** Where its program and libraries are, which a confinement must let it read. */
  folders: string[];
  /** Set if it is in a container's image, and so cannot be asked to install anything. */
  image?: {
    /** The wheels that suit it. */
    platforms: string[];
    modules: string[];
    /** This machine's Python, as the settings name it, whose pip fetches for it. */
    installer: string;
  };
}

export const OLDEST_MINOR = 9;
const CANDIDATES = process.platform === 'win32' ? ['py', 'python', 'python3'] : ['python3', 'python'];
const ASK =
  'import sys; print("\\n".join([sys.executable, "%d.%d.%d" % sys.version_info[:3], sys.prefix, sys.base_prefix]))';
/** Never a whole prefix, which may be the user's home. */
const IN_PREFIX = ['bin', 'lib', 'lib64', 'pyvenv.cfg', 'share/zoneinfo'];

export const HOW_TO_GET_PYTHON =
  `Install Python 3.${OLDEST_MINOR} or later from python.org or your package manager, ` +
  'or give its path in Settings or in TASKWRIGHT_PYTHON.';

const found = new Map<string, Python>();

/** The chosen Python, or else the first on PATH that runs, asked for its real path: a shim would slow every run. */
export async function findPython(chosen: string): Promise<Python> {
  const known = found.get(chosen);
  if (known) return known;
  let cause = chosen ? `"${chosen}" does not run as Python.` : 'Python was not found on PATH.';
  const commands = (chosen ? [chosen] : CANDIDATES).flatMap((name) =>
    basename(name) === name ? allOnPath(name) : name,
  );
  for (const command of commands) {
    const python = await ask(command);
    if (!python) continue;
    const [major, minor = 0] = python.version.split('.').map(Number);
    if (major === 3 && minor >= OLDEST_MINOR) {
      found.set(chosen, python);
      return python;
    }
    cause = `${python.executable} is Python ${python.version}, which is too old.`;
  }
  throw new TaskwrightError('missing', `${cause} ${HOW_TO_GET_PYTHON}`);
}

async function ask(command: string): Promise<Python | undefined> {
  try {
    const env = { ...process.env, PYTHONIOENCODING: 'utf-8' };
    const stdout = await askProgram(command, ['-c', ASK], { env });
    const [executable, version, ...prefixes] = stdout.trim().split(/\r?\n/).slice(-4);
    if (!executable || !version) return undefined;
    const own = prefixes.flatMap((prefix) => IN_PREFIX.map((name) => join(prefix, name))).filter(existsSync);
    // Started by its own name only if that is how it finds its virtual environment.
    return {
      executable: prefixes[0] === prefixes[1] ? realpathSync(executable) : executable,
      version,
      folders: [...new Set(own)],
    };
  } catch {
    return undefined;
  }
}
