import { readFileSync, realpathSync } from 'node:fs';
import { TaskwrightError } from '#shared/errors.ts';
import type { Finding } from '#shared/settings.ts';
import { askProgram, findOnPath } from '../../../support/programs.ts';
import { findPython, type Python } from '../../../verifiers/python/find-python.ts';

/** An installation of the real postgres-mcp. */
export interface PostgresMcp {
  program: string;
  version: string;
  python: Python;
}

/** pip names the Python in a script's first line, or in its second where the path is long. */
const PYTHON_OF_SCRIPT = /^#!(\/.*python[\d.]*)(?: -\w+)?$|^'''exec' ["']?(\/.*?python[\d.]*)/m;
/** Isolated, as it will be when confined: a package in the user's home is not found. */
const ASK_VERSION = ['-I', '-c', 'from importlib.metadata import version; print(version("postgres-mcp"))'];

const HOW_TO_GET =
  'Install it with Python 3.12 or later, such as with "uv tool install postgres-mcp==0.3.0 --with \'mcp<2\'", and give ' +
  "the program's path in Settings or in TASKWRIGHT_POSTGRES_MCP. Leave both empty for the built-in server.";

const found = new Map<string, PostgresMcp>();

async function ask(chosen: string): Promise<PostgresMcp | undefined> {
  try {
    const program = realpathSync(findOnPath(chosen) ?? chosen);
    const [, short, long] = PYTHON_OF_SCRIPT.exec(readFileSync(program, 'utf8')) ?? [];
    const interpreter = short ?? long;
    if (!interpreter) return undefined;
    const python = await findPython(interpreter);
    const stdout = await askProgram(python.executable, ASK_VERSION);
    return { program, version: stdout.trim(), python };
  } catch {
    return undefined;
  }
}

const notFound = (chosen: string): string =>
  `"${chosen}" is not a postgres-mcp program in a Python environment of its own.`;

export async function findPostgresMcp(chosen: string): Promise<PostgresMcp> {
  const installation = found.get(chosen) ?? (await ask(chosen));
  if (!installation) throw new TaskwrightError('missing', `${notFound(chosen)} ${HOW_TO_GET}`);
  found.set(chosen, installation);
  return installation;
}

/** For `doctor`. Nothing is missing when none was chosen. */
export async function diagnosePostgresMcp(chosen: string): Promise<Finding[]> {
  if (!chosen) return [];
  const name = 'postgres-mcp';
  const installation = await ask(chosen);
  if (installation) return [{ name, ok: true, version: installation.version, detail: installation.program }];
  return [
    { name, ok: false, detail: notFound(chosen), disables: 'PostgreSQL sandboxes.', remedy: HOW_TO_GET },
  ];
}
