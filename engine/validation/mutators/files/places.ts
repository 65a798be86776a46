import { extname } from 'node:path/posix';
import { childOf, nameOf, parentOf } from '#shared/paths.ts';

/** More places than this for one cause, and survivors are too many to read. */
const MAX_PLACES = 3;

export const UNTOUCHED = 'untouched files';
export const MOVED = 'moved files';
export const FOLDERS = 'folders';
export const OUTPUTS = 'outputs';
export const INPUTS_AND_OUTPUTS = 'inputs and outputs';

/** From the finest to the coarsest. */
const PATTERNS: ((path: string) => string)[] = [
  (path) => path,
  (path) => childOf(parentOf(path), nameOf(path).replace(/\d+/g, '*')),
  (path) => childOf(parentOf(path), `*${extname(path)}`),
  (path) => childOf(parentOf(path), '*'),
  (path) => (path.includes('/') ? `${path.slice(0, path.indexOf('/'))}/**` : '*'),
];

/** Names an output's place: its own path if there are few, and otherwise a pattern that it shares. */
export function outputPlaces(paths: readonly string[]): (path: string) => string {
  const isFew = (pattern: (path: string) => string): boolean => {
    const places = new Set<string>();
    return paths.every((path) => places.add(pattern(path)).size <= MAX_PLACES);
  };
  return PATTERNS.find(isFew) ?? (() => OUTPUTS);
}
