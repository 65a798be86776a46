import { existsSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { ownFolderIn } from './own-folder.ts';
import { rename } from './rename.ts';

const making = new Map<string, Promise<void>>();

const rootOfCache = (): string =>
  process.env.TASKWRIGHT_CACHE_DIR || envPaths('taskwright', { suffix: '' }).cache;

/** Where `cached` keeps a folder, whether or not it has been made. */
export const placeInCache = (name: string): string => join(rootOfCache(), name);

/** A folder in the user's cache, made on first use. It is there whole or not at all, whoever else is making it. */
export async function cached(name: string, make: (folder: string) => Promise<void>): Promise<string> {
  const path = placeInCache(name);
  if (existsSync(path)) return path;
  const made = making.get(path) ?? makeWhole(rootOfCache(), path, make).finally(() => making.delete(path));
  making.set(path, made);
  await made;
  return path;
}

async function makeWhole(root: string, path: string, make: (folder: string) => Promise<void>): Promise<void> {
  using staged = ownFolderIn(root);
  try {
    await make(staged.path);
    rename(staged.path, path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  }
}
