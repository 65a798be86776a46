import { TaskwrightError } from '#shared/errors.ts';
import type { Example, Label } from '#shared/example.ts';
import { EXAMPLES_FOLDER, type Task } from '#shared/task.ts';
import { savedTask } from '../editor/unsaved.ts';
import { updateTask } from '../tasks/store.ts';
import { offerUndo } from '../ui/undo.tsx';

export function fileOf({ files }: Task, { name }: Example): string {
  const base = `${EXAMPLES_FOLDER}/${name}`;
  return [`${base}.yml`, `${base}.json`].find((file) => file in files) ?? `${base}.yaml`;
}

/** Changes that one word, so the file keeps its comments and its layout. */
export async function relabel(shown: Task, example: Example, label: Label): Promise<void> {
  const [task, { isScalar, parseDocument }] = await Promise.all([savedTask(shown), import('yaml')]);
  const name = fileOf(task, example);
  const file = task.files[name];
  const node = parseDocument(file?.text ?? '').get('label', true);
  if (!file?.text || !isScalar(node) || !node.range) {
    throw new TaskwrightError('bad-input', `The label of ${name} cannot be changed here. Edit the file.`);
  }
  const [start] = node.range;
  const text = file.text.slice(0, start) + file.text.slice(start).replace(String(node.value), label);
  await updateTask({ id: task.id, files: [{ name, text, replaces: file.hash }] });
}

export async function removeExample(shown: Task, example: Example): Promise<void> {
  const task = await savedTask(shown);
  const name = fileOf(task, example);
  const { text, hash } = task.files[name] ?? {};
  // What is too large to be put back from here is kept as a revision.
  const reason = text ? undefined : `Removed ${name}`;
  await updateTask({ id: task.id, files: [{ name, text: null, replaces: hash }], reason });
  if (text)
    offerUndo(`Removed ${name}.`, () => updateTask({ id: task.id, files: [{ name, text, replaces: null }] }));
}
