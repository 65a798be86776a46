import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { StatePin } from '#shared/state.ts';
import { ifJson, toJson } from '../../support/json.ts';
import { ifPresent } from '../../support/system-errors.ts';
import { readTyped } from '../../support/text.ts';
import { parseYaml } from '../../support/yaml.ts';
import { asImported } from '../../trials/imported.ts';
import type { Write } from '../../workspace/journal.ts';
import { REVIEWS } from '../../workspace/reviews.ts';
import { noTask, planDetails, planHistory } from '../../workspace/task-change.ts';
import { DETAILS_FILE, REPORT_FILE, type TaskFolder } from '../../workspace/task-folder.ts';
import type { ExchangeContext } from '../format.ts';
import { objectsOfTrial } from './contents.ts';
import type { PackedTask } from './pack.ts';

// Paths are from the task's folder. Tasks.create is passed by: it would vouch for the code, and pin requirements.

/** The task's own files, byte for byte, in place of whatever task had its id. */
export function planTask(
  task: TaskFolder,
  state: StatePin | undefined,
  old: TaskFolder | undefined,
  { workspace, actor }: ExchangeContext,
): Write[] {
  const before = old ?? noTask(workspace, task.id, task.author);
  const gone = [...before.files.keys()].filter((name) => !task.files.has(name));
  return [
    ...gone.map((path) => ({ path, content: null })),
    ...Array.from(task.files, ([path, content]) => ({ path, content, replaces: old ? undefined : null })),
    planRepinned(task, state),
    { path: REPORT_FILE, content: task.report ? toJson({ ...task.report, imported: true }) : null },
    ...planHistory(workspace, before, task.files, { by: actor, state, reason: 'Imported from a bundle' }),
  ];
}

/** The bundle's task.yaml, with the state as it is called here. */
export function planRepinned(task: TaskFolder, state: StatePin | undefined): Write {
  const [repinned] = planDetails(task.path, { state });
  const content = repinned?.content ?? ifPresent(() => readFileSync(join(task.path, DETAILS_FILE)));
  return { path: DETAILS_FILE, content: content ?? null };
}

/** A digest leaves task.yaml out. The state's name and a stale answer's changes do not travel as they are. */
export function haveSameDetails(a: TaskFolder, b: TaskFolder): boolean {
  const detailsOf = ({ path, staleAnswer }: TaskFolder): unknown => {
    const { value } = parseYaml(ifPresent(() => readTyped(join(path, DETAILS_FILE))) ?? '', DETAILS_FILE);
    return { ...Object(value), state: undefined, staleAnswer: staleAnswer?.from.digest };
  };
  try {
    return isDeepStrictEqual(detailsOf(a), detailsOf(b));
  } catch {
    // A file that cannot be read is not the bundle's, which has been read.
    return false;
  }
}

/** No revision keeps a task.yaml, so the user is told what theirs said. */
export function detailsLost(old: TaskFolder, task: TaskFolder): string[] {
  return (['title', 'category', 'difficulty', 'tags'] as const)
    .filter((name) => String(old[name] ?? '') && String(old[name]) !== String(task[name]))
    .map((name) => `${name} "${[old[name]].flat().join(', ')}"`);
}

export interface NewRecord {
  kind: 'review' | 'trial';
  id: string;
  write: Write;
  objects: string[];
}

/** The reviews and trials that the folder at `target` does not have yet, and news of those that it has. */
export function newRecords(
  { task, trials }: PackedTask,
  state: StatePin | undefined,
  target: string,
): NewRecord[] {
  const records = [
    ...task.reviews.map(({ id, files }): NewRecord => {
      const path = `${REVIEWS}/${id}.yaml`;
      const write = { path, content: readFileSync(join(task.path, path)) };
      return { kind: 'review', id, write, objects: Object.values(files) };
    }),
    ...trials.map((trial): NewRecord => {
      const content = toJson(asImported({ ...trial, state: state ?? trial.state }));
      const write = { path: trialFile(trial.id), content };
      return { kind: 'trial', id: trial.id, write, objects: objectsOfTrial(trial) };
    }),
  ];
  return [
    ...records.filter(({ write }) => !existsSync(join(target, write.path))),
    ...trials.filter(({ becameSolution }) => becameSolution).flatMap(({ id }) => markAsSolution(id, target)),
  ];
}

/** Unmarked, a trial that came with an earlier bundle would confirm the solution that was made from it. */
function markAsSolution(id: string, target: string): NewRecord[] {
  const path = trialFile(id);
  const here = ifJson(
    ifPresent(() => readTyped(join(target, path))) ?? '',
    z.record(z.string(), z.unknown()),
  );
  if (!here || here.becameSolution) return [];
  const write = { path, content: toJson({ ...here, becameSolution: true }) };
  return [{ kind: 'trial', id, write, objects: [] }];
}

const trialFile = (id: string): string => `trials/${id}.json`;
