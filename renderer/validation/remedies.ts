import { sample } from '#shared/format.ts';
import type { Witness } from '#shared/report.ts';
import { type Task, VERIFIER_FILE } from '#shared/task.ts';
import { api } from '../api/client.ts';
import type { JobContext } from '../api/job.ts';
import { savedTask } from '../editor/unsaved.ts';
import { offerToPutBack } from '../tasks/put-back.ts';
import { changeTask, updateTask } from '../tasks/store.ts';
import { revealFile, revealLine } from '../verify/reveal.ts';
import { checkFunctions } from '../verify/source.ts';
import { noteRemedy, refOf, type ShownFault } from './faults.ts';

const checksIn = ({ files }: Task, file: string): { name: string; line: number }[] =>
  checkFunctions(files[file]?.text ?? '');

export async function addCheck(
  shown: Task,
  fault: ShownFault,
  { follow, signal }: JobContext,
): Promise<void> {
  const before = await savedTask(shown);
  const { files } = await follow(api.verifier.addCheck({ task: before.id, fault: refOf(fault) }, { signal }));
  const after = await save(before, files, `Added a check: ${fault.message}`);
  noteRemedy(shown, fault, 'checked');

  // A verifier that was written by hand gets its checks in a module beside it.
  const added = Object.keys(files).flatMap((file) => {
    const known = new Set(checksIn(before, file).map(({ name }) => name));
    return checksIn(after, file).flatMap((check) => (known.has(check.name) ? [] : [{ ...check, file }]));
  });
  const [first] = added;
  if (first?.file === VERIFIER_FILE) revealLine(first.line, false);
  else if (first) revealFile(first.file);
  const names = sample(added.map(({ name }) => name));
  announce(first ? `Added ${names} to ${first.file}.` : 'Added a check.', before, after, fault);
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
  if (kept.judge) return announce('Kept it as a valid example.', before, kept, fault);
  const drafted = await follow(api.verifier.draft({ task: kept.id }, { signal }));
  const after = drafted.redrafted ? await save(kept, drafted.files, `Redrafted to accept: ${note}`) : kept;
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

function announce(done: string, before: Task, after: Task, fault: ShownFault): void {
  offerToPutBack(done, before, after, () => noteRemedy(before, fault, undefined));
}
