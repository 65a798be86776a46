import { existsSync, readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { TaskwrightError } from '#shared/errors.ts';
import { parseStateRef } from '#shared/state.ts';
import type { Deleted } from '#shared/trash.ts';
import type { Move, Write } from '../../workspace/journal.ts';
import { LOCAL, STATE_FILE, STATES, TASKS } from '../../workspace/layout.ts';
import { readStateFile } from '../../workspace/state-file.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { planForget } from './delete.ts';
import { contentOf, findEntry, LOCAL_FOLDERS, localOf, readTrash } from './entries.ts';
import { planMerge } from './versions.ts';

/** Brings all of them back, or none. */
export async function restoreFromTrash(workspace: Workspace, wanted: string[]): Promise<Deleted[]> {
  const { root, journal } = workspace;
  let entries: Deleted[] = [];
  await journal.commit(() => {
    const { deleted } = readTrash(root);
    entries = [...new Set(wanted.map((each) => findEntry(deleted, each)))];
    const tasks = entries.filter(({ kind }) => kind === 'task');
    const states = entries.filter(({ kind }) => kind !== 'task');
    return [
      ...[...new Set(states.map(stateNameOf))].flatMap((name) =>
        planState(
          workspace,
          name,
          states.filter((entry) => stateNameOf(entry) === name),
        ),
      ),
      ...tasks.flatMap((entry) => planTask(workspace, entry, tasks)),
      ...entries.flatMap(({ id }) => planForget(root, id)),
    ];
  });
  return entries;
}

const stateNameOf = ({ name }: Deleted): string => parseStateRef(name).name;

function planTask({ root, tasks }: Workspace, entry: Deleted, all: readonly Deleted[]): Move[] {
  const { id, name } = entry;
  const rival = all.find((other) => other !== entry && `${name}/`.startsWith(`${other.name}/`));
  const inTheWay = rival?.name ?? tasks.owning(name) ?? (existsSync(tasks.pathOf(name)) ? name : undefined);
  if (inTheWay) {
    throw new TaskwrightError(
      'conflict',
      `The task "${name}" was not brought back: ${TASKS}/${inTheWay} is in its place. Rename or delete that first.`,
    );
  }
  const local = LOCAL_FOLDERS.map((kind) => ({
    from: `${localOf(id)}/${kind}`,
    path: `${LOCAL}/${kind}/${name}`,
  }));
  return [
    { from: contentOf(id), path: `${TASKS}/${name}` },
    ...local.filter(({ from, path }) => existsSync(join(root, from)) && !existsSync(join(root, path))),
  ];
}

/** The versions go back among those that the state has now, with their notes and profiles. */
function planState({ root }: Workspace, name: string, entries: Deleted[]): (Write | Move)[] {
  const moves = new Map<string, Move>();
  for (const { id } of entries) {
    const content = join(root, contentOf(id));
    for (const file of readdirSync(content, { recursive: true, withFileTypes: true })) {
      const below = relative(content, join(file.parentPath, file.name)).replaceAll(sep, '/');
      const path = `${STATES}/${name}/${below}`;
      if (!file.isDirectory() && below !== STATE_FILE && !existsSync(join(root, path)))
        moves.set(path, { from: `${contentOf(id)}/${below}`, path });
    }
  }
  const files = entries.map(({ id }) => readStateFile(root, contentOf(id)));
  return [planMerge(root, name, files), ...moves.values()];
}
