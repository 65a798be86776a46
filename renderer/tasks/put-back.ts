import { notifications } from '@mantine/notifications';
import type { Task } from '#shared/task.ts';
import { offerUndo } from '../ui/undo.tsx';
import { updateTask } from './store.ts';

/** Says what was done to a task, and offers to put back the files that it changed. */
export function offerToPutBack(done: string, before: Task, after: Task, onUndone?: () => void): void {
  const changed = Object.keys({ ...before.files, ...after.files }).filter(
    (name) => before.files[name]?.hash !== after.files[name]?.hash,
  );
  // The window is not sent the text of a large file.
  if (changed.some((name) => before.files[name]?.text === null)) {
    notifications.show({ message: `${done} Evolve can restore the revision before it.` });
    return;
  }
  const files = changed.map((name) => ({
    name,
    text: before.files[name]?.text ?? null,
    replaces: after.files[name]?.hash ?? null,
  }));
  offerUndo(done, () => updateTask({ id: after.id, files }).then(onUndone));
}
