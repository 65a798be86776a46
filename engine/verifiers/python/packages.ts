import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { TaskwrightError } from '#shared/errors.ts';
import { cached } from '../../support/cache.ts';
import { sha256 } from '../../support/hash.ts';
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
const IN_VENV = process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python';

const ready = new Map<string, Promise<string | undefined>>();

const run = (file: string, args: string[]): Promise<unknown> =>
  promisify(execFile)(file, args, { timeout: INSTALL_MS });

const succeeds = (file: string, args: string[]): Promise<boolean> =>
  run(file, args).then(
    () => true,
    () => false,
  );

/**
 * A folder of Taskwright's own for PYTHONPATH, filled on first use. The user's Python is never changed. If pip
 * cannot fill it and that Python has the packages anyway, there is none.
 */
export function packageFolder(python: Python, packages: readonly string[]): Promise<string | undefined> {
  const { executable, version, image } = python;
  const modules = packages.map((each) => /^\w+/.exec(each)?.[0] ?? each);
  if (image && modules.every((module) => image.modules.includes(module))) return Promise.resolve(undefined);
  const name = `python-${version}-${sha256(JSON.stringify([image?.platforms ?? executable, packages])).slice(0, 12)}`;
  const folder =
    ready.get(name) ??
    cached(name, (target) => install(python, packages, target)).catch(async (error: { stderr?: string }) => {
      if (!image && (await succeeds(executable, ['-I', '-c', `import ${modules.join(', ')}`])))
        return undefined;
      ready.delete(name);
      const said = error.stderr?.trim().split('\n').at(-1) || String(error);
      throw new TaskwrightError(
        'missing',
        `Python needs ${packages.join(', ')} here, which pip could not install (${said}). Check the network and that Python has pip or venv, or install that into ${image ? 'the Python image' : executable}.`,
      );
    });
  ready.set(name, folder);
  return folder;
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
