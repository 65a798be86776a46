import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Actor } from '#shared/actor.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { ifPresent } from '../support/system-errors.ts';
import type { Write } from './journal.ts';
import { LOCAL } from './layout.ts';
import { DETAILS_FILE, digestOf, isTaskFile, type TaskFolder } from './task-folder.ts';

// A draft is an agent's own while its mark names the agent and the task as the agent left it. A person's change
// through Taskwright removes the mark, and one made in an editor no longer matches it.

type Draft = Pick<TaskFolder, 'id' | 'path' | 'files'>;

const markPath = (id: string): string => `${LOCAL}/agent/${id}/own.json`;
const readMark = (root: string, id: string): string | undefined =>
  ifPresent(() => readFileSync(join(root, markPath(id)), 'utf8'));

export const isOwn = (root: string, task: Draft, actor: Actor): boolean =>
  actor.kind === 'agent' && readMark(root, task.id) === markOf(task, actor, []);

export function expectOwn(root: string, task: Draft, actor: Actor): void {
  if (isOwn(root, task, actor)) return;
  throw new TaskwrightError(
    'forbidden',
    `The task "${task.id}" is not your own draft: someone else made it, or a person has edited it. Only the expert can accept a change to it.`,
  );
}

/** Marks the task as `writes` will leave it. It goes into the same commit, so that no kill comes between the two. */
export const planMark = (task: Draft, agent: Actor, writes: Write[]): Write => ({
  path: markPath(task.id),
  content: markOf(task, agent, writes),
});

export const planRelease = (root: string, id: string): Write[] =>
  readMark(root, id) === undefined ? [] : [{ path: markPath(id), content: null }];

function markOf(task: Draft, { name }: Actor, writes: Write[]): string {
  const files = new Map(task.files);
  const details = ifPresent(() => readFileSync(join(task.path, DETAILS_FILE)));
  if (details) files.set(DETAILS_FILE, details);
  for (const { path, content } of writes) {
    if (path !== DETAILS_FILE && !isTaskFile(path)) continue;
    if (content === null) files.delete(path);
    else files.set(path, Buffer.from(content));
  }
  return JSON.stringify({ agent: name, left: digestOf(undefined, files) });
}
