import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Actor } from '#shared/actor.ts';
import { badInput, describeError, TaskwrightError } from '#shared/errors.ts';
import { StateName, slugify, TaskId } from '#shared/names.ts';
import { type Problem, parseStateRef } from '#shared/state.ts';
import { Deleted } from '#shared/trash.ts';
import { readTemplate } from '../../support/package.ts';
import { byCodeUnit } from '../../support/paths.ts';
import { explain, ifPresent } from '../../support/system-errors.ts';
import { readTyped } from '../../support/text.ts';
import { readYaml, toYaml } from '../../support/yaml.ts';
import type { Write } from '../../workspace/journal.ts';
import { LOCAL, TRASH } from '../../workspace/layout.ts';

// Each entry is a folder: `deleted.yaml` says what it is, and `content/` is a task's folder or a state's.

const EntryFile = Deleted.omit({ id: true }).refine(
  // The name becomes a path when the entry is brought back.
  ({ kind, name }) =>
    (kind === 'task' ? TaskId.safeParse(name) : StateName.safeParse(parseStateRef(name).name)).success,
  'its "name" is not that of a task or a state',
);

export const folderOf = (id: string): string => `${TRASH}/${id}`;
export const contentOf = (id: string): string => `${folderOf(id)}/content`;
/** What belonged to a task on this machine only, such as its chats, stays out of git. */
export const localOf = (id: string): string => `${LOCAL}/${folderOf(id)}`;
const fileOf = (id: string): string => `${folderOf(id)}/deleted.yaml`;

/** Where a task's chats, proposals and transcripts are, below `.taskwright/`. */
export const LOCAL_FOLDERS = ['agent', 'trials'];

export function newEntry(kind: Deleted['kind'], name: string, by: Actor): Deleted {
  const id = `${slugify(name).slice(0, 40)}-${randomBytes(4).toString('hex')}`;
  return { id, kind, name, at: new Date().toISOString(), by: by.name };
}

export function planEntries(root: string, entries: readonly Deleted[]): Write[] {
  const attributes = `${TRASH}/.gitattributes`;
  return [
    ...(existsSync(join(root, attributes))
      ? []
      : [{ path: attributes, content: readTemplate('workspace/gitattributes') }]),
    ...entries.map(({ id, ...entry }) => ({ path: fileOf(id), content: toYaml(entry), replaces: null })),
  ];
}

/** A folder that someone else put in the trash is not ours to forget. */
export const isEntry = (root: string, id: string): boolean => existsSync(join(root, fileOf(id)));

export const notAnEntry = (id: string): TaskwrightError =>
  badInput(`${folderOf(id)} has no deleted.yaml, so it may be a folder of yours. Move it out of ${TRASH}/.`);

/** Newest first. A problem's subject is its entry's id. */
export function readTrash(root: string): { deleted: Deleted[]; problems: Problem[] } {
  const deleted: Deleted[] = [];
  const problems: Problem[] = [];
  const found = ifPresent(() => readdirSync(join(root, TRASH), { withFileTypes: true })) ?? [];
  for (const { name: id } of found.filter((each) => each.isDirectory() && !each.name.startsWith('.'))) {
    try {
      if (!isEntry(root, id)) throw notAnEntry(id);
      deleted.push({ id, ...readYaml(readTyped(join(root, fileOf(id))), fileOf(id), EntryFile) });
    } catch (error) {
      problems.push({ subject: id, message: describeError(explain(error)).message });
    }
  }
  return { deleted: deleted.sort((a, b) => byCodeUnit(b.at, a.at)), problems };
}

/** By its id, or else the latest of that name. */
export function findEntry(deleted: readonly Deleted[], wanted: string): Deleted {
  const entry = deleted.find(({ id }) => id === wanted) ?? deleted.find(({ name }) => name === wanted);
  if (entry) return entry;
  throw new TaskwrightError(
    'not-found',
    `The trash has no "${wanted}". "taskwright trash list" shows what it has.`,
  );
}
