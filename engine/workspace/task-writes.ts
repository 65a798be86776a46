import { sha256 } from '../support/hash.ts';
import type { Write } from './journal.ts';
import { taskFile } from './layout.ts';
import type { TaskFiles } from './task-folder.ts';

/** Writes with paths from a task's folder, as the journal takes them. */
export const inTask = (id: string, writes: readonly Write[]): Write[] =>
  writes.map((write) => ({ ...write, path: taskFile(id, write.path) }));

/** A write that is refused unless the file is still as it is among `files`. */
export function replacing(files: TaskFiles, path: string, content: Write['content']): Write {
  const old = files.get(path);
  return { path, content, replaces: old ? sha256(old) : null };
}
