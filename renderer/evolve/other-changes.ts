import { INSTRUCTION_FILE, type Revision, type Task } from '#shared/task.ts';

type Contents = Pick<Revision, 'state' | 'files'>;

export const NOTHING: Contents = { files: {} };

export const contentsOf = ({ state, files }: Task): Contents => ({
  state,
  files: Object.fromEntries(Object.entries(files).map(([name, { hash }]) => [name, hash])),
});

/** What differs between two moments of a task, apart from the instruction. */
export function otherChanges(before: Contents, after: Contents): string[] {
  const files = Object.keys({ ...before.files, ...after.files })
    .filter((name) => name !== INSTRUCTION_FILE && before.files[name] !== after.files[name])
    .sort()
    .map((name) => (before.files[name] ? (after.files[name] ? name : `${name} (removed)`) : `${name} (new)`));
  const { state } = after;
  if (state?.digest === before.state?.digest) return files;
  return [`the state (${state ? `${state.name}, version ${state.version}` : 'none'})`, ...files];
}
