import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { at, read, say } from './project.mjs';

const PACKAGE = 'node_modules/electron';

/**
 * Looks for the files, because `require('electron')` would start a download with no time limit.
 * @returns {boolean}
 */
function hasBinary() {
  const name = read(`${PACKAGE}/path.txt`);
  return name !== undefined && existsSync(at(`${PACKAGE}/dist/${name}`));
}

/**
 * @param {number} seconds
 * @returns {string | undefined} Why it failed.
 */
function download(seconds) {
  say(`Downloading Electron, for up to ${seconds} s. \`npm start -- --browser\` does without it.`);
  const { status, stderr, error } = spawnSync(process.execPath, [at(`${PACKAGE}/install.js`)], {
    encoding: 'utf8',
    timeout: seconds * 1000,
  });
  if (status === 0) return undefined;
  if (error && 'code' in error && error.code === 'ETIMEDOUT') return `it took more than ${seconds} s`;
  return error?.message ?? /^\w*Error\b.*/m.exec(stderr)?.[0] ?? 'its installer was stopped';
}

/**
 * Tries once for each version of Electron, so that no later start waits on a download that failed.
 * @param {number} seconds
 * @returns {string | undefined} Why there is no binary, and how to get it.
 */
export function fetchElectron(seconds) {
  if (hasBinary()) return undefined;
  const { version } = JSON.parse(read(`${PACKAGE}/package.json`) ?? '{}');
  const note = `.cache/electron-${version}-failed.txt`;
  const reason = read(note) ?? download(seconds);
  if (reason === undefined) return undefined;
  mkdirSync(dirname(at(note)), { recursive: true });
  writeFileSync(at(note), reason);
  return `Electron could not be downloaded (${reason}). To try again, run \`npx --no install-electron\`.`;
}
