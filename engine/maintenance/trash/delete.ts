import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Actor } from '#shared/actor.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { count, sample } from '#shared/format.ts';
import type { State, StateRef } from '#shared/state.ts';
import type { Deleted } from '#shared/trash.ts';
import { profilePath } from '../../profiles/profiles.ts';
import type { Move } from '../../workspace/journal.ts';
import { LOCAL, STATES, TASKS } from '../../workspace/layout.ts';
import { planRetire } from '../../workspace/state-file.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { usesOf } from '../uses.ts';
import {
  contentOf,
  findEntry,
  folderOf,
  isEntry,
  LOCAL_FOLDERS,
  localOf,
  newEntry,
  notAnEntry,
  planEntries,
  readTrash,
} from './entries.ts';
import { planSplit } from './versions.ts';

export async function deleteTasks(workspace: Workspace, ids: string[], by: Actor): Promise<Deleted[]> {
  const { root, tasks, journal } = workspace;
  const entries = [...new Set(ids)].map((id) => newEntry('task', id, by));
  await journal.commit(() => {
    for (const id of ids) tasks.expect(id);
    const moves = entries.flatMap(({ id, name }): Move[] => [
      { from: `${TASKS}/${name}`, path: contentOf(id) },
      ...LOCAL_FOLDERS.map((kind) => ({ from: `${LOCAL}/${kind}/${name}`, path: `${localOf(id)}/${kind}` })),
    ]);
    return [...planEntries(root, entries), ...present(root, moves)];
  });
  return entries;
}

/** Without a version, or with its only one, the whole state. */
export async function deleteState(workspace: Workspace, ref: StateRef, by: Actor): Promise<Deleted[]> {
  const { root, states, journal } = workspace;
  const entries: Deleted[] = [];
  await journal.commit(() => {
    const state = states.get(ref);
    const { name, version, digest, versions } = state;
    const whole = ref.version === undefined || versions.length === 1;
    const entry = whole ? newEntry('state', name, by) : newEntry('version', `${name}@${version}`, by);
    expectUnused(workspace, state, entry);
    entries.push(entry);
    const common = [...planEntries(root, entries), planRetire(root, name)];
    if (whole) return [...common, { from: `${STATES}/${name}`, path: contentOf(entry.id) }];
    // A profile quotes its version, so it goes too.
    const profile = profilePath(digest);
    return [
      ...common,
      ...planSplit(root, name, version, contentOf(entry.id)),
      ...present(root, [{ from: `${STATES}/${name}/${profile}`, path: `${contentOf(entry.id)}/${profile}` }]),
    ];
  });
  return entries;
}

/** Forgets the entries, or all of them, and returns how many. One that cannot be read can be forgotten too. */
export async function emptyTrash({ root, journal }: Workspace, wanted?: string[]): Promise<number> {
  let ids: string[] = [];
  await journal.commit(() => {
    const { deleted, problems } = readTrash(root);
    const all = [...deleted.map(({ id }) => id), ...problems.map(({ subject }) => subject)];
    const named = wanted?.map((each) => (all.includes(each) ? each : findEntry(deleted, each).id));
    ids = [...new Set(named ?? all)].filter((id) => isEntry(root, id));
    if (named?.[0] && ids.length === 0) throw notAnEntry(named[0]);
    return ids.flatMap((id) => planForget(root, id));
  });
  return ids.length;
}

export const planForget = (root: string, id: string): Move[] =>
  present(
    root,
    [folderOf(id), localOf(id)].map((from) => ({ from, path: null })),
  );

const present = (root: string, moves: Move[]): Move[] =>
  moves.filter(({ from }) => existsSync(join(root, from)));

function expectUnused(workspace: Workspace, state: State, { kind, name }: Deleted): void {
  const { tasks, unreadable } = usesOf(workspace, state);
  const users = tasks.filter(({ version }) => kind === 'state' || version === state.version);
  if (users.length > 0) {
    const ids = sample(
      users.map(({ id }) => id),
      20,
    );
    throw new TaskwrightError(
      'conflict',
      `${name} cannot be deleted: it is used by ${count(users.length, 'task')} (${ids}). Move or delete ${users.length === 1 ? 'that task' : 'them'} first.`,
    );
  }
  if (unreadable[0]) {
    throw new TaskwrightError(
      'bad-input',
      `${name} was not deleted, since a task that cannot be read may use it. ${unreadable[0]}`,
    );
  }
}
