/** Paths within a state use "/" and start below the root, which is "". */

export const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const childOf = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

/** The folders that hold a path, from the root down. */
export const ancestorsOf = (path: string): string[] =>
  path === '' ? [] : [...ancestorsOf(parentOf(path)), parentOf(path)];

export const isAtOrBelow = (top: string, path: string): boolean => path === top || path.startsWith(`${top}/`);
