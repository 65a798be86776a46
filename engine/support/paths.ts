import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { TaskwrightError } from '#shared/errors.ts';

export { childOf, nameOf, parentOf } from '#shared/paths.ts';

/** A path as a person types or pastes it, made absolute. */
export function userPath(typed: string): string {
  const path = typed.replace(/^"(.*)"$/, '$1');
  // It may hold a password, which a message or a folder's name would repeat.
  if (/^['\s]*[\w+:]{2,}:\/\//.test(path)) {
    throw new TaskwrightError(
      'bad-input',
      "That is a URL, and a path on this machine is needed. For a database, check the state's environment.",
    );
  }
  return /^~([/\\]|$)/.test(path) ? join(homedir(), path.slice(1)) : resolve(path);
}

/** Whether `path` is `folder`, or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** The nearest folder that holds something of that name: this one, or one above it. */
export function findAbove(folder: string, name: string): string | undefined {
  if (existsSync(join(folder, name))) return folder;
  return dirname(folder) === folder ? undefined : findAbove(dirname(folder), name);
}

const UNSAFE_NAME = process.platform === 'win32' ? /^\.{0,2}$|[\0\\:]/ : /^\.{0,2}$|\0/;

/** Whether a "/"-separated path stays below whatever folder it is joined to. */
export const staysInside = (path: string): boolean => !path.split('/').some((name) => UNSAFE_NAME.test(name));

/** An order that no locale changes, for anything that is hashed or stored. */
export const byCodeUnit = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
