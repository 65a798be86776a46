const NOT_ON_WINDOWS = /[<>:"|?*\\]|(?=\p{ASCII})\p{Cc}|[. ]$|^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)/iu;

/** Of a "/"-separated path. Node would make such a file, which few other programs could then open or remove. */
export const unfitForWindows = (path: string): boolean =>
  path.split('/').some((name) => NOT_ON_WINDOWS.test(name));

/** The same for all paths that the usual disks of macOS or Windows take for one. */
export const folded = (path: string): string => path.normalize('NFC').toLowerCase();

/** The paths that macOS or Windows cannot hold: by themselves, or beside an earlier one. */
export function unportable(paths: Iterable<string>): string[] {
  const seen = new Set<string>();
  return [...paths].filter((path) => seen.size === seen.add(folded(path)).size || unfitForWindows(path));
}
