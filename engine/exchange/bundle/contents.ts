import { join } from 'node:path';
import { z } from 'zod';
import { badInput } from '#shared/errors.ts';
import type { StatePin } from '#shared/state.ts';
import type { Trial } from '#shared/trial.ts';
import { readTyped } from '../../support/text.ts';
import { readYaml } from '../../support/yaml.ts';
import { TrialStore } from '../../trials/store.ts';
import { stateFile } from '../../workspace/layout.ts';
import { objectsOfState } from '../../workspace/references.ts';
import type { TaskFolder } from '../../workspace/task-folder.ts';
import type { Workspace } from '../../workspace/workspace.ts';

// What travels with a task. A bundle is laid out as a workspace, so both ends of the trip ask these.

/** Keeps every key, so that provenance and licence travel whatever they are made of. */
const StateRecord = z.looseObject({ versions: z.array(z.looseObject({ version: z.int() })) });
export type StateRecord = z.infer<typeof StateRecord>;

/** A state's file, with only these versions. */
export function stateRecord(workspace: Workspace, name: string, pins: readonly StatePin[]): StateRecord {
  const record = readYaml(readTyped(join(workspace.root, stateFile(name))), stateFile(name), StateRecord);
  const wanted = new Set(pins.map((pin) => workspace.states.get(pin).version));
  return { ...record, versions: record.versions.filter(({ version }) => wanted.has(version)) };
}

/** The versions that the tasks are written against, once each, by the state's name. */
export function pinsByName(tasks: readonly TaskFolder[]): Map<string, StatePin[]> {
  const pins = new Map<string, StatePin[]>();
  for (const { state } of tasks) {
    const known = (state && pins.get(state.name)) ?? [];
    if (state && !known.some(({ digest }) => digest === state.digest))
      pins.set(state.name, [...known, state]);
  }
  return pins;
}

/** Another version of the state may hold what has since been scrubbed, and so may anything made from it. */
export const isOnStateOf = (task: TaskFolder, { state }: { state?: StatePin }): boolean =>
  state?.digest === task.state?.digest;

/** All of a task's trials. Refuses a task with any file that cannot be read. */
export function readTrials(workspace: Workspace, task: TaskFolder): Trial[] {
  const { trials, problems } = new TrialStore(workspace, task.id).list();
  const [problem] = [...task.problems, ...task.unreadableReviews, ...problems];
  if (problem) throw badInput(`In the task "${task.id}", ${problem}`);
  return trials;
}

export const objectsOfTrial = ({ end, calls }: Trial): string[] =>
  [end, calls].filter((hash) => hash !== undefined);

export const objectsOfPin = (workspace: Workspace, pin: StatePin): string[] => [
  ...objectsOfState(workspace, workspace.states.get(pin)).keys(),
];
