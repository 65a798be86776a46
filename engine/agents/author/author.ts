import type { Authored } from '#shared/author.ts';
import { slugify } from '#shared/names.ts';
import { head } from '../messages.ts';
import type { Entry } from './ledger.ts';
import { outcomeOf } from './outcome.ts';
import { budgetLeft, OutOfBudget, TakenOver, type Workshop } from './steps.ts';
import { TaskWriter } from './write-task.ts';

const ID_CHARS = 40;

/** Writes a commission's tasks, one after another, from wherever its ledger says that it had come to. */
export async function author(shop: Workshop): Promise<Authored> {
  const { commission, ledger, workspace } = shop;
  const entries = Array.from({ length: commission.count }, (_, index) => ledger.entry(index));
  for (const entry of entries) {
    try {
      const id = await draftFor(shop, entry);
      if (id) await new TaskWriter(shop, entry, id).write();
    } catch (error) {
      if (!(error instanceof OutOfBudget || error instanceof TakenOver)) throw error;
    }
  }

  const authored: Authored = { tasks: [], skipped: [], spend: ledger.spend };
  for (const entry of entries) {
    const { id, made, skipped } = entry;
    if (id && made && workspace.tasks.exists(id)) authored.tasks.push(await outcomeOf(shop, entry, id));
    else if (made) authored.skipped.push({ cause: 'removed', message: `${id} has been removed since.` });
    else
      authored.skipped.push(
        skipped ?? { cause: 'budget', message: 'The budget ran out before it was written.' },
      );
  }
  return authored;
}

/** The entry's task, which is made now unless it has been. */
async function draftFor(shop: Workshop, entry: Entry): Promise<string | undefined> {
  const { agent, commission, ledger, workspace } = shop;
  if (entry.made) return entry.id;
  // A kill may have come between making or discarding the task, and noting that.
  const left = entry.id && workspace.tasks.exists(entry.id) && (await agent.draft.isOwn({ task: entry.id }));
  if (!left) {
    if (entry.skipped) return undefined;
    budgetLeft(shop);
    entry.id = freeId(shop);
    ledger.save();
    await agent.draft.create({ task: entry.id, state: commission.state });
  }
  entry.made = true;
  ledger.save();
  return entry.id;
}

function freeId({ commission, workspace }: Workshop): string {
  const stem = slugify(head(commission.topic, ID_CHARS)) || 'task';
  const taken = new Set(workspace.tasks.ids().map((id) => id.split('/')[0]));
  let number = 1;
  while (taken.has(`${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}
