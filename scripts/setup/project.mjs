import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * @param {string} path Relative to the checkout.
 * @returns {string}
 */
export const at = (path) => join(root, path);

/**
 * @param {string} path Relative to the checkout.
 * @returns {string | undefined} Undefined if it cannot be read.
 */
export function read(path) {
  try {
    return readFileSync(at(path), 'utf8');
  } catch {
    return undefined;
  }
}

/**
 * Standard output is left to the program that is being prepared, which may be asked for JSON.
 * @param {string} message
 * @returns {void}
 */
export const say = (message) => console.error(message);

/**
 * Exits as the command line does when something that it needs is missing or broken.
 * @param {string} message
 * @returns {never}
 */
export function giveUp(message) {
  say(message);
  process.exit(3);
}

/**
 * @param {string} command
 * @returns {boolean} Whether it succeeded.
 */
export function npm(command) {
  // An `npm install --global` that led here has left its flags in the environment.
  const env = {
    ...process.env,
    npm_config_global: undefined,
    npm_config_location: undefined,
    npm_config_allow_scripts: undefined,
  };
  // Through a shell, because npm is a batch file on Windows.
  return spawnSync(`npm ${command}`, { cwd: root, env, shell: true, stdio: ['ignore', 2, 2] }).status === 0;
}

/**
 * Runs a Node program in this very process, so that it gets the signals and decides the exit status.
 * @param {string} script Relative to the checkout.
 * @param {string[]} args
 * @param {string} [cwd]
 * @returns {Promise<void>}
 */
export async function handOver(script, args, cwd = root) {
  process.chdir(cwd);
  process.argv = [process.execPath, at(script), ...args];
  await import(pathToFileURL(at(script)).href);
}
