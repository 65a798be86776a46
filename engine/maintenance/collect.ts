import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describeError, TaskwrightError } from '#shared/errors.ts';
import { parseStateRef } from '#shared/state.ts';
import type { Collected } from '#shared/trash.ts';
import { sha256 } from '../support/hash.ts';
import { type Job, pacer } from '../support/job.ts';
import { explain, ifPresent } from '../support/system-errors.ts';
import { STATES, TASKS } from '../workspace/layout.ts';
import { objectsOfState, objectsOfTask } from '../workspace/references.ts';
import { readStateFile } from '../workspace/state-file.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { contentOf, readTrash } from './trash/entries.ts';

/** A task's folder or a state's, in use or in the trash. */
interface Owner {
  isTask: boolean;
  name: string;
  /** From the workspace's root. */
  folder: string;
}

/** Removes the objects that nothing names, and that no running engine is about to name. */
export async function collect(workspace: Workspace, dryRun: boolean, job: Job): Promise<Collected> {
  const { objects, scratch, journal } = workspace;
  const read = new Map<string, string[]>();
  const objectsOf = (owner: Owner): string[] => {
    const key = signatureOf(join(workspace.root, owner.folder));
    const hashes = read.get(key) ?? readOwner(workspace, owner);
    read.set(key, hashes);
    return hashes;
  };

  // Read first without the lock, so that under it only what has changed since is read again.
  const owners = ownersIn(workspace);
  const pace = pacer(job, 'Finding what is needed', owners.length);
  for (const [done, owner] of owners.entries()) {
    try {
      objectsOf(owner);
    } catch {
      // It may only have been moved. If not, it fails again below.
    }
    await pace(done);
  }

  using bin = scratch.temporary('collect');
  const result: Collected = { objects: 0, bytes: 0, held: 0 };
  await journal.commit(() => {
    const needed = refusing(() => {
      const [problem] = readTrash(workspace.root).problems;
      if (problem) throw new TaskwrightError('bad-input', problem.message);
      return new Set(ownersIn(workspace).flatMap(objectsOf));
    });
    const unnamed = objects.list().filter((hash) => !needed.has(hash));
    let held = scratch.holds.all();
    const sizes = new Map(
      unnamed.filter((hash) => !held.has(hash)).map((hash) => [hash, objects.sizeOf(hash)]),
    );
    if (!dryRun) {
      const binned = objects.layer(bin.path);
      for (const hash of sizes.keys()) binned.demote(hash);
      // Promoting takes no lock. A hold comes before it, so whatever was promoted just now is held by now.
      held = scratch.holds.all();
      for (const hash of held) if (sizes.delete(hash)) binned.promote(hash);
    }
    result.objects = sizes.size;
    result.bytes = [...sizes.values()].reduce((sum, size) => sum + size, 0);
    result.held = unnamed.length - sizes.size;
    return [];
  });
  return result;
}

function ownersIn({ root, tasks, states }: Workspace): Owner[] {
  const { deleted } = readTrash(root);
  return [
    ...states.names().map((name) => ({ isTask: false, name, folder: `${STATES}/${name}` })),
    ...tasks.ids().map((name) => ({ isTask: true, name, folder: `${TASKS}/${name}` })),
    ...deleted.map(({ id, kind, name }) => ({ isTask: kind === 'task', name, folder: contentOf(id) })),
  ];
}

function readOwner(workspace: Workspace, { isTask, name, folder }: Owner): string[] {
  if (isTask) {
    const { objects, unreadable } = objectsOfTask(workspace, {
      id: name,
      path: join(workspace.root, folder),
    });
    if (unreadable[0]) throw new TaskwrightError('bad-input', `In ${folder}, ${unreadable[0]}`);
    return [...objects.keys()];
  }
  const { env, versions } = readStateFile(workspace.root, folder);
  return versions.flatMap((version) => [
    ...objectsOfState(workspace, { ...version, env, name: parseStateRef(name).name }).keys(),
  ]);
}

/** Changes with any file in the folder. */
function signatureOf(folder: string): string {
  const stamps = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => {
    const stats = ifPresent(() => statSync(join(folder, name)));
    return [name, stats?.ino, stats?.size, stats?.mtimeMs];
  });
  return sha256(JSON.stringify([folder, stamps]));
}

function refusing<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    const { code, message } = describeError(explain(error));
    throw new TaskwrightError(
      code,
      `Nothing was collected, since a file that cannot be read may need some of it. ${message}`,
    );
  }
}
