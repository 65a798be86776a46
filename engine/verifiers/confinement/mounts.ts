import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TaskwrightError } from '#shared/errors.ts';
import { cached } from '../../support/cache.ts';
import { sha256 } from '../../support/hash.ts';
import { packagePath } from '../../support/package.ts';

const DRIVE = /^([a-z]):\\/i;

/** A path as a container sees it. Only Windows' differ: `C:\a` is `/c/a`. Other text stays as it is. */
export function translate(text: string, shared: readonly string[]): string {
  if (!DRIVE.test(text) || !shared.some((path) => text.startsWith(path))) return text;
  return text.replace(DRIVE, (_, drive: string) => `/${drive.toLowerCase()}/`).replaceAll('\\', '/');
}

/** Shares a path, in the engine's words. */
export async function mountOf(path: string, mode: 'ro' | 'rw'): Promise<string> {
  const inside = translate(path, [path]);
  if (inside.includes(':')) {
    throw new TaskwrightError(
      'bad-input',
      `${path} cannot be shared with a container, since it has a colon. Rename that folder.`,
    );
  }
  return `${path === packagePath('templates/python') ? await copyInCache(path) : path}:${inside}:${mode}`;
}

/** Docker Desktop shares the user's home, but not where applications are installed. */
function copyInCache(folder: string): Promise<string> {
  const names = readdirSync(folder).filter((name) => name.endsWith('.py'));
  const hash = sha256(Buffer.concat(names.map((name) => readFileSync(join(folder, name)))));
  return cached(`starters-${hash.slice(0, 12)}`, async (copy) => {
    for (const name of names) cpSync(join(folder, name), join(copy, name));
  });
}
