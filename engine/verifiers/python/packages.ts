import { existsSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { TaskwrightError } from '#shared/errors.ts';
import type { Finding } from '#shared/settings.ts';
import { cached, placeInCache } from '../../support/cache.ts';
import { sha256 } from '../../support/hash.ts';
import { askProgram } from '../../support/programs.ts';
import { findPython, type Python } from './find-python.ts';

const INSTALL_MS = 300_000;
/** Wheels only, so that installing runs nobody's code. */
const INSTALL = [
  '-m',
  'pip',
  'install',
  '--quiet',
  '--no-input',
  '--only-binary=:all:',
  '--no-warn-conflicts',
];
const HAS_PIP = 'from importlib.util import find_spec as has; assert has("pip") or has("ensurepip")';
const IN_VENV = process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python';

const ready = new Map<string, Promise<string | undefined>>();

/** Not in the current folder, where `-m pip` would find a workspace's own `pip.py`. */
const run = (file: string, args: string[]): Promise<unknown> =>
  askProgram(file, args, { cwd: dirname(file), timeout: INSTALL_MS });

const succeeds = (file: string, args: string[]): Promise<boolean> =>
  run(file, args).then(
    () => true,
    () => false,
  );

/** The name that a package is imported by. */
const moduleOf = (name: string): string => /^(?:python-)?(\w+)/.exec(name)?.[1] ?? name;

const nameOfFolder = ({ executable, version, image }: Python, packages: readonly string[]): string =>
  `python-${version}-${sha256(JSON.stringify([image?.platforms ?? executable, packages])).slice(0, 12)}`;

async function hasAlready({ executable, image }: Python, packages: readonly string[]): Promise<boolean> {
  const modules = packages.map(moduleOf);
  if (image) return modules.every((module) => image.modules.includes(module));
  return succeeds(executable, ['-I', '-c', `import ${modules.join(', ')}`]);
}

const placeOf = ({ executable, image }: Python): string => (image ? 'the Python image' : executable);

/**
 * A folder of Taskwright's own for PYTHONPATH, filled on first use. The user's Python is never changed. If pip
 * cannot fill it and that Python has the packages anyway, there is none.
 */
export async function packageFolder(
  python: Python,
  packages: readonly string[],
): Promise<string | undefined> {
  if (python.image && (await hasAlready(python, packages))) return undefined;
  const name = nameOfFolder(python, packages);
  const folder =
    ready.get(name) ??
    cached(name, (target) => install(python, packages, target)).catch(async (error: { stderr?: string }) => {
      if (await hasAlready(python, packages)) return undefined;
      ready.delete(name);
      const said = error.stderr?.trim().split('\n').at(-1) || String(error);
      throw new TaskwrightError(
        'missing',
        `Python needs ${packages.join(', ')} here, which pip could not install (${said}). Check the network and that Python has pip or venv, or install that into ${placeOf(python)}.`,
      );
    });
  ready.set(name, folder);
  return folder;
}

/** Where the packages are or will come from. It installs nothing, and asks no registry. */
export async function diagnosePackages(
  python: Python,
  packages: readonly string[],
): Promise<Pick<Finding, 'ok' | 'detail' | 'remedy'>> {
  const names = packages.join(', ');
  if (existsSync(placeInCache(nameOfFolder(python, packages))))
    return { ok: true, detail: `${names}, in Taskwright's cache` };
  if (await hasAlready(python, packages)) return { ok: true, detail: `${names}, in ${placeOf(python)}` };
  const installer = python.image ? await findPython(python.image.installer).catch(() => undefined) : python;
  if (installer && (await succeeds(installer.executable, ['-c', HAS_PIP])))
    return { ok: true, detail: `${names}, which pip will fetch on first use` };
  return {
    ok: false,
    detail: `There is no pip to fetch ${names}.`,
    remedy: `Install pip or venv (on Debian, python3-venv), or install that into ${placeOf(python)}.`,
  };
}

async function install(python: Python, packages: readonly string[], target: string): Promise<void> {
  const { image, version } = python;
  const { executable } = image ? await findPython(image.installer) : python;
  const suiting = image
    ? ['--python-version', version, ...image.platforms.map((each) => `--platform=${each}`)]
    : [];
  const args = [...INSTALL, ...suiting, '--target', target, ...packages];
  if (await succeeds(executable, ['-m', 'pip', '--version'])) {
    await run(executable, args);
    return;
  }
  // Debian's Python has pip only inside a virtual environment.
  const venv = join(target, '.venv');
  await run(executable, ['-m', 'venv', venv]);
  await run(join(venv, IN_VENV), args);
  rmSync(venv, { recursive: true, force: true });
}
