import { extname } from 'node:path/posix';
import { nameOf, parentOf } from '../../../../support/paths.ts';

/** More checks of one kind than this, and a reader skips them. */
const MAX_GROUPS = 6;

export type Group<T> = [T, ...T[]];
type Key = (path: string) => string;

/** Each file alone if there are few, and otherwise files of one type in one place together. */
export function groupFiles<T extends { path: string }>(items: T[]): Group<T>[] {
  const places = placesOf(items);
  const typed = places.map((place) => (path: string) => `${place(path)}/${extname(path)}`);
  return finestGrouping(items, [(path) => path, ...typed, ...places]);
}

/** By folder, or by the folders above those if there are too many. */
export function groupByFolder<T extends { path: string }>(items: T[]): Group<T>[] {
  return finestGrouping(items, placesOf(items));
}

/** The deepest folder that holds all of the paths. */
export function commonFolder([first, ...others]: Group<{ path: string }>): string {
  let folder = parentOf(first.path);
  while (folder && !others.every(({ path }) => path.startsWith(`${folder}/`))) folder = parentOf(folder);
  return folder;
}

export function subjectOf(group: Group<{ path: string }>): string {
  if (group.length === 1) return nameOf(group[0].path);
  const folder = commonFolder(group);
  return folder ? `files in ${folder}` : 'files';
}

/** Keys from a path's own folder up to the root, which all paths share. */
function placesOf(items: { path: string }[]): Key[] {
  const deepest = items.reduce((most, { path }) => Math.max(most, path.split('/').length), 0);
  return Array.from({ length: deepest }, (_, up) => (path: string) => {
    const names = parentOf(path).split('/');
    return names.slice(0, deepest - 1 - up).join('/');
  });
}

function finestGrouping<T extends { path: string }>(items: T[], keys: Key[]): Group<T>[] {
  const key = keys.find((candidate) => new Set(items.map(({ path }) => candidate(path))).size <= MAX_GROUPS);
  const groups = new Map<string | undefined, Group<T>>();
  for (const item of items) {
    const group = groups.get(key?.(item.path));
    if (group) group.push(item);
    else groups.set(key?.(item.path), [item]);
  }
  return [...groups.values()];
}
