import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { at, giveUp, npm, read, say } from './project.mjs';

const SOURCES = [
  'cli',
  'electron',
  'engine',
  'renderer',
  'shared',
  'templates',
  'package.json',
  'package-lock.json',
  'vite.config.ts',
];
const BUNDLES = [
  'dist/cli/main.js',
  'dist/electron/main.js',
  'dist/preload/preload.cjs',
  'dist/renderer/index.html',
];

/**
 * Checks Node, then installs and builds whatever is missing or stale.
 * @param {string} [installFlags]
 * @returns {void}
 */
export function prepare(installFlags = '') {
  if (!isSupportedNode(process.versions.node)) {
    giveUp(
      `Taskwright needs Node 20.19+ or 22.12+, and this is ${process.versions.node}. ` +
        'Install a current release from https://nodejs.org and try again.',
    );
  }
  if (!isInstalled()) {
    say('Installing dependencies… This can take a few minutes, with nothing to see.');
    if (!npm(`ci --include=dev --no-audit --no-fund --loglevel=error ${installFlags}`)) {
      giveUp('The dependencies could not be installed. Put right what npm reports above, and try again.');
    }
  }
  if (!isBuilt()) {
    say('Building…');
    if (!npm('run --silent build -- --logLevel warn')) giveUp('The build failed, for the reason above.');
  }
}

/**
 * Vite and Electron's installer `require` ES modules, which Node 21 and early 22 cannot.
 * @param {string} version
 * @returns {boolean}
 */
export function isSupportedNode(version) {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return (major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22;
}

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }> | undefined}
 */
function packagesOf(lockfile) {
  try {
    return JSON.parse(read(lockfile) ?? '').packages;
  } catch {
    return undefined;
  }
}

/**
 * npm writes its own record of `node_modules` last, so an interrupted install has none.
 * @returns {boolean}
 */
function isInstalled() {
  const wanted = packagesOf('package-lock.json');
  const present = packagesOf('node_modules/.package-lock.json');
  if (!wanted || !present) return false;
  return Object.entries(wanted)
    .filter(([path, { optional }]) => path !== '' && !optional)
    .every(([path, { version }]) => present[path]?.version === version && existsSync(at(path)));
}

/**
 * A folder's own time counts, as that is all that deleting a file changes.
 * @param {string} path
 * @returns {number}
 */
function lastChange(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return 0;
  const inside = stats.isDirectory() ? readdirSync(path) : [];
  const sources = inside.filter((name) => name !== 'node_modules' && name !== '__pycache__');
  return Math.max(stats.mtimeMs, ...sources.map((name) => lastChange(join(path, name))));
}

/** @returns {boolean} */
function isBuilt() {
  const changed = Math.max(...SOURCES.map((path) => lastChange(at(path))));
  return BUNDLES.every((path) => lastChange(at(path)) > changed);
}
