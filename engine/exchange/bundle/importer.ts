import { existsSync, readdirSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ImportOutcome } from '#shared/api/exchange.ts';
import { badInput, TaskwrightError } from '#shared/errors.ts';
import { sample } from '#shared/format.ts';
import type { User } from '../../settings/user.ts';
import type { Job } from '../../support/job.ts';
import { ownFolderIn } from '../../support/own-folder.ts';
import { readStart } from '../../support/read-start.ts';
import type { Write } from '../../workspace/journal.ts';
import { TASKS, taskFile } from '../../workspace/layout.ts';
import { Scratch } from '../../workspace/scratch.ts';
import { DETAILS_FILE, type TaskFolder } from '../../workspace/task-folder.ts';
import { inTask } from '../../workspace/task-writes.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { ExchangeContext, Importer } from '../format.ts';
import { ENDING, HTML_REPORT, MANIFEST } from './manifest.ts';
import { type OpenBundle, openBundle } from './open.ts';
import { placeStates } from './place-states.ts';
import { detailsLost, haveSameDetails, newRecords, planRepinned, planTask } from './place-task.ts';

type Outcome = Omit<ImportOutcome, 'notes'>;

export const bundleImporter: Importer = {
  what: 'a bundle, or a folder that holds one',

  recognises(path) {
    const found = statSync(path);
    if (found.isDirectory()) return archivesIn(path).length > 0 || isUnpacked(path);
    return found.isFile() && (/\.zip$/i.test(path) || readStart(path, 4).toString('latin1') === 'PK\x03\x04');
  },

  async read(path, { replace }, context) {
    using opened = await openBundle(archiveAt(path), context);
    context.job.signal.throwIfAborted();
    const outcome: Outcome = { imported: [], skipped: [], states: [] };
    await context.workspace.journal.commit(() => planImport(opened, replace, outcome, context));
    return outcome;
  },
};

/** Refuses what an import would, and needs no workspace. */
export async function checkBundle(path: string, user: User, job: Job): Promise<void> {
  if (!existsSync(path)) throw new TaskwrightError('not-found', `${path} does not exist.`);
  if (!bundleImporter.recognises(path)) throw badInput(`${path} is not ${bundleImporter.what}.`);
  using folder = ownFolderIn(tmpdir());
  await openBundle(archiveAt(path), { workspace: { scratch: new Scratch(folder.path), user }, job });
}

/** Runs under the lock, so nothing can take an id or collect an object in between. Fills in `outcome`. */
function planImport(
  { staged, tasks }: OpenBundle,
  replace: boolean,
  outcome: Outcome,
  context: ExchangeContext,
): Write[] {
  const { workspace, note } = context;
  const arrivals = tasks.flatMap((packed) => {
    const { id, digest } = packed.task;
    const old = workspace.tasks.exists(id) ? workspace.tasks.get(id) : undefined;
    const same = old?.digest === digest;
    const reason =
      old && same ? whyNotAgain(old, packed.task, replace) : obstacle(workspace, id, old, replace);
    if (reason) outcome.skipped.push({ id, source: `${TASKS}/${id}`, reason });
    return same || !reason ? [{ ...packed, old, same, taken: !reason }] : [];
  });
  const fresh = arrivals.filter(({ same }) => !same).map(({ task }) => task);
  const states = placeStates(staged, fresh, context);
  outcome.states = states.added;

  const objects = new Set(states.objects);
  const writes = arrivals.flatMap(({ old, same, taken, ...packed }) => {
    const { id, lacks, state: pinned } = packed.task;
    const state = same ? old?.state : pinned && states.repin(pinned);
    if (taken) outcome.imported.push({ kind: 'task', id, source: `${TASKS}/${id}`, lacks });
    if (old && !same) note(`The task "${id}" was replaced. The one before it is kept as a revision.`);
    if (same && taken) note(`The task "${id}" is the same, and now has the bundle's ${DETAILS_FILE}.`);
    const lost = old && taken ? detailsLost(old, packed.task) : [];
    if (lost.length > 0) note(`Before, "${id}" had ${lost.join(', ')}.`);
    const records = newRecords(packed, state, workspace.tasks.pathOf(id));
    for (const { kind, write, objects: named } of records) {
      outcome.imported.push({ kind, id, source: taskFile(id, write.path), lacks: [] });
      for (const hash of named) if (staged.objects.has(hash)) objects.add(hash);
    }
    const details = same && taken ? [planRepinned(packed.task, state)] : [];
    const own = same ? details : planTask(packed.task, state, old, context);
    return inTask(id, [...own, ...records.map(({ write }) => write)]);
  });
  workspace.objects.take(objects, staged.objects);
  if (fresh.some(({ report }) => report))
    note('What was validated elsewhere is a draft until it is validated here.');
  return [...states.writes, ...writes];
}

function whyNotAgain(old: TaskFolder, task: TaskFolder, replace: boolean): string | undefined {
  if (haveSameDetails(old, task)) return 'The same task is here already.';
  if (replace) return undefined;
  return `The same task is here, with other details in its ${DETAILS_FILE}. Import with "replace" to take the bundle's.`;
}

function obstacle({ tasks }: Workspace, id: string, old: TaskFolder | undefined, replace: boolean) {
  if (old && !replace)
    return 'A different task has its id. Import with "replace" to keep that one as a revision.';
  const other = old ? undefined : tasks.nestedWith(id);
  return other && `It and the task "${other}" would lie one inside the other.`;
}

function archiveAt(path: string): string {
  if (!statSync(path).isDirectory()) return path;
  const [name, ...others] = archivesIn(path);
  if (!name) throw badInput(`${path} is a bundle that has been unpacked. Import the archive itself.`);
  if (others.length > 0)
    throw badInput(`${path} holds several bundles: ${sample([name, ...others])}. Name one.`);
  return join(path, name);
}

/** A bundle may have been renamed, but a zip among other things is likelier to be something else. */
function archivesIn(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => !name.startsWith('.'));
  return names.filter((name) => name.endsWith(names.length === 1 ? '.zip' : ENDING)).sort();
}

function isUnpacked(folder: string): boolean {
  const names = readdirSync(folder);
  return [MANIFEST, HTML_REPORT, TASKS].every((name) => names.includes(name));
}
