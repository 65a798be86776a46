import { notifications } from '@mantine/notifications';
import { sample } from '#shared/format.ts';
import type { Witness } from '#shared/report.ts';
import { type Task, VERIFIER_FILE } from '#shared/task.ts';
import { api } from '../api/client.ts';
import type { JobContext } from '../api/job.ts';
import { changeTask, updateTask } from '../tasks/store.ts';
import { offerUndo } from '../ui/undo.tsx';
import { revealLine } from '../verify/reveal.ts';
import { checkFunctions, findsItsChecks } from '../verify/source.ts';
import { savedTask } from '../verify/store.ts';
import { noteRemedy, refOf, type ShownFault } from './faults.ts';

const sourceOf = ({ files }: Task): string => files[VERIFIER_FILE]?.text ?? '';

export async function addCheck(
  shown: Task,
  fault: ShownFault,
  { follow, signal }: JobContext,
): Promise<void> {
  const before = await savedTask(shown);
  const { files } = await follow(api.verifier.addCheck({ task: before.id, fault: refOf(fault) }, { signal }));
  const after = await save(before, files, `Added a check: ${fault.message}`);
  noteRemedy(shown, fault, 'checked');

  const known = new Set(checkFunctions(sourceOf(before)).map(({ name }) => name));
  const added = checkFunctions(sourceOf(after)).filter(({ name }) => !known.has(name));
  if (added[0]) revealLine(added[0].line, false);
  const names = sample(added.map(({ name }) => name));
  announce(names ? `Added ${names} to ${VERIFIER_FILE}.` : 'Tightened the verifier.', before, after, fault);
}

/** A valid example loosens a draft, so a verifier that was drafted is drafted again. */
export async function keepAsValid(
  shown: Task,
  fault: ShownFault,
  { witness, note }: { witness: Witness; note: string },
  { follow, signal }: JobContext,
): Promise<void> {
  const before = await savedTask(shown);
  const input = { task: before.id, label: 'valid', note, from: { witness: witness.key } } as const;
  const kept = await changeTask(() => follow(api.example.add(input, { signal })));
  noteRemedy(shown, fault, 'kept');
  const drafted =
    findsItsChecks(sourceOf(kept)) && (await follow(api.verifier.draft({ task: kept.id }, { signal })));
  const after = drafted ? await save(kept, drafted.files, `Redrafted to accept: ${note}`) : kept;
  const redrafted = after.digest === kept.digest ? '' : ', and redrafted the verifier';
  announce(`Kept it as a valid example${redrafted}.`, before, after, fault);
}

export async function waive(task: Task, fault: ShownFault, reason: string): Promise<void> {
  await changeTask(() => api.waiver.add({ task: task.id, fault: refOf(fault), reason }));
  noteRemedy(task, fault, 'waived');
}

export async function unwaive(task: Task, fault: ShownFault): Promise<void> {
  await changeTask(() => api.waiver.remove({ task: task.id, fault: refOf(fault) }));
}

/** The reason makes the engine keep a revision. */
async function save(task: Task, texts: Record<string, string>, reason: string): Promise<Task> {
  const files = Object.entries(texts)
    .filter(([name, text]) => task.files[name]?.text !== text)
    .map(([name, text]) => ({ name, text, replaces: task.files[name]?.hash ?? null }));
  return files.length > 0 ? updateTask({ id: task.id, files, reason }) : task;
}

/** Says what was done, and offers to put back the files that it changed. */
function announce(done: string, before: Task, after: Task, fault: ShownFault): void {
  const changed = Object.entries(after.files).filter(([name, { hash }]) => before.files[name]?.hash !== hash);
  if (changed.some(([name]) => before.files[name]?.text === null)) {
    notifications.show({ message: `${done} Evolve can restore the revision before it.` });
    return;
  }
  const files = changed.map(([name, { hash }]) => ({
    name,
    text: before.files[name]?.text ?? null,
    replaces: hash,
  }));
  offerUndo(done, async () => {
    await updateTask({ id: after.id, files });
    noteRemedy(before, fault, undefined);
  });
}
