import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { folderWith, writeFiles } from '../support/folders.ts';

export const ROOT = resolve(import.meta.dirname, '../..');

const REPORT = 'console.log(JSON.stringify({ args: process.argv.slice(2), cwd: process.cwd() }));';
const EXIT = 'process.exitCode = Number(process.env.EXIT_WITH ?? 0);';
const BUILD = `
  import fs from 'node:fs';
  if (fs.existsSync('engine/broken.ts')) throw new Error('broken.ts does not compile');
  for (const file of ['cli/main.js', 'electron/main.js', 'preload/preload.cjs', 'renderer/index.html']) {
    fs.mkdirSync('dist/' + file.split('/')[0], { recursive: true });
    fs.writeFileSync('dist/' + file, '${REPORT} ${EXIT}');
  }
`;

/**
 * The real scripts in a project small enough to install and build in a moment, with no registry:
 * its one dependency is a folder. Its studio and its vitest print their arguments.
 */
export function smallCheckout() {
  const root = join(folderWith(), 'a checkout');
  const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const devDependencies = { vitest: 'file:vendor/vitest' };
  const json = (path, value) => writeFiles(root, { [path]: JSON.stringify(value) });
  const pinVitest = (version) => {
    json('vendor/vitest/package.json', { name: 'vitest', version });
    json('package-lock.json', {
      lockfileVersion: 3,
      packages: {
        '': { devDependencies },
        'node_modules/vitest': { resolved: 'vendor/vitest', link: true },
        'vendor/vitest': { version, dev: true },
      },
    });
  };

  cpSync(join(ROOT, 'scripts'), join(root, 'scripts'), { recursive: true });
  json('package.json', { scripts: { ...scripts, build: 'node build.mjs' }, devDependencies });
  pinVitest('1.0.0');
  writeFiles(root, { 'vendor/vitest/vitest.mjs': `${REPORT} ${EXIT}` });
  writeFiles(root, { 'build.mjs': BUILD });
  writeFiles(root, { 'engine/api/router.ts': '' });

  const run = (file, args, { env = {}, cwd = root } = {}) =>
    new Promise((done) => {
      const inherited = Object.entries(process.env).filter(
        ([name]) => !/^(npm_|electron_|INIT_CWD)/i.test(name),
      );
      const quiet = { CI: '', DISPLAY: '', WAYLAND_DISPLAY: '', npm_config_offline: 'true' };
      const options = {
        cwd,
        env: { ...Object.fromEntries(inherited), ...quiet, npm_config_update_notifier: 'false', ...env },
      };
      execFile(file, args, options, (error, stdout, stderr) =>
        done({ status: error?.code ?? 0, stderr, report: stdout && JSON.parse(stdout) }),
      );
    });

  return {
    root,
    pinVitest,
    has: (path) => existsSync(join(root, path)),
    npm: (script, args = [], options = {}) => run('npm', [script, '--silent', '--', ...args], options),
    node: (args, options = {}) => run(process.execPath, args, options),
  };
}
