import pLimit from 'p-limit';
import { create } from 'zustand';
import { describeError, type ErrorDescription, TaskwrightError } from '#shared/errors.ts';
import type { Task } from '#shared/task.ts';
import { api } from '../api/client.ts';
import { matchesKeys } from '../app/keys.ts';
import { changeTask, refreshTask, useTasks } from '../tasks/store.ts';

const AUTOSAVE_MS = 500;

/** Text that the expert typed and the disk does not have yet. It lives here, so it outlives its editor. */
export interface Unsaved {
  taskId: string;
  name: string;
  text: string;
  /** The hash of the file that the text was typed over, or null if there was none. */
  replaces: string | null;
  /** Why it could not be saved. A `conflict` waits for the expert's choice. */
  error?: ErrorDescription;
}

type Which = Pick<Unsaved, 'taskId' | 'name'>;

interface UnsavedFiles {
  files: Record<string, Unsaved>;
  /** The file whose two versions are being compared. */
  comparing: Which | null;
}

export const useUnsaved = create<UnsavedFiles>(() => ({ files: {}, comparing: null }));

export const keyOf = ({ taskId, name }: Which): string => `${taskId}:${name}`;
const find = (which: Which): Unsaved | undefined => useUnsaved.getState().files[keyOf(which)];
const all = (): Unsaved[] => Object.values(useUnsaved.getState().files);

function put(file: Unsaved): void {
  useUnsaved.setState(({ files }) => ({ files: { ...files, [keyOf(file)]: file } }));
}

export function discard(which: Which): void {
  useUnsaved.setState(({ files: { [keyOf(which)]: _, ...files } }) => ({ files }));
}

export const compare = (comparing: Which | null): void => useUnsaved.setState({ comparing });

/** A task's file as the expert sees it: what was typed, or else what is on disk. */
export function useFileText(task: Task, name: string): string {
  const typed = useUnsaved(({ files }) => files[keyOf({ taskId: task.id, name })]?.text);
  return typed ?? task.files[name]?.text ?? '';
}

let timer: ReturnType<typeof setTimeout> | undefined;

/** Takes new text for a file of the task as it is being shown, and saves it shortly. */
export function editFile(task: Task, name: string, text: string): void {
  const which = { taskId: task.id, name };
  // A save may have landed since `task` was rendered.
  const { open } = useTasks.getState();
  const shown = open?.id === task.id ? open : task;
  put({ ...which, replaces: shown.files[name]?.hash ?? null, ...find(which), text });
  clearTimeout(timer);
  timer = setTimeout(saveAll, AUTOSAVE_MS);
}

async function write(which: Which): Promise<void> {
  const sent = find(which);
  if (!sent || sent.error?.code === 'conflict') return;
  const { taskId, name, text, replaces } = sent;
  try {
    const task = await changeTask(() => api.task.update({ id: taskId, files: [{ name, text, replaces }] }));
    const now = find(which);
    if (now?.text === text) discard(which);
    else if (now) put({ ...now, replaces: task.files[name]?.hash ?? null, error: undefined });
  } catch (error) {
    const now = find(which);
    if (now) put({ ...now, error: describeError(error) });
    await refreshTask();
  }
}

const inTurn = pLimit(1);

/** Never rejects: a file that could not be saved keeps its text, and says why. */
export function saveAll(): Promise<void> {
  return inTurn(async () => {
    for (const file of all()) await write(file);
  });
}

/** Settles a conflict with this text, over the version on disk that the expert was shown. */
export function overwrite(file: Unsaved, replaces: string | null): Promise<void> {
  put({ ...file, replaces, error: undefined });
  return saveAll();
}

/**
 * Saves what was typed. Await it before anything that reads a task from disk. It rejects if a file
 * of the task (of any task, if none is named) cannot be saved, and shows a conflict's two versions.
 */
export async function flush(taskId?: string): Promise<void> {
  await saveAll();
  const stuck = all().find((file) => file.error && (taskId === undefined || file.taskId === taskId));
  if (!stuck?.error) return;
  if (stuck.error.code !== 'conflict') throw new TaskwrightError(stuck.error.code, stuck.error.message);
  compare(stuck);
  throw new TaskwrightError('conflict', `${stuck.name} has two versions. Choose one, then try again.`);
}

/** Saves what was typed, and gives the task as it then is. */
export async function savedTask({ id }: Task): Promise<Task> {
  await flush(id);
  return changeTask(() => api.task.show({ id }));
}

export const SAVE_KEYS = 'CmdOrCtrl+S';

// Habit presses these keys, and a browser would offer to save the page.
window.addEventListener('keydown', (event) => {
  if (!matchesKeys(event, SAVE_KEYS)) return;
  event.preventDefault();
  void saveAll();
});
window.addEventListener('blur', () => void saveAll());
window.addEventListener('beforeunload', (event) => {
  if (all().length === 0) return;
  void saveAll();
  event.preventDefault();
});
