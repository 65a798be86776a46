import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { StatePin } from '#shared/state.ts';
import { toYaml } from '../../support/yaml.ts';
import type { Write } from '../../workspace/journal.ts';
import { stateFile } from '../../workspace/layout.ts';
import type { TaskFolder } from '../../workspace/task-folder.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { ExchangeContext } from '../format.ts';
import { objectsOfPin, pinsByName, stateRecord } from './contents.ts';

export interface PlacedStates {
  /** What one of the bundle's pins becomes in the workspace. */
  repin(pin: StatePin): StatePin;
  added: string[];
  writes: Write[];
  objects: string[];
}

/**
 * Finds a place for the states that these tasks need. A state of the workspace's never gains a version, since
 * that would change what its latest is: other content gets a name of its own.
 */
export function placeStates(
  staged: Workspace,
  tasks: readonly TaskFolder[],
  { workspace, note }: ExchangeContext,
): PlacedStates {
  const wanted = pinsByName(tasks);
  const placed = new Map<string, StatePin>();
  const added = new Map<string, Write>();
  const isFree = (name: string): boolean =>
    !added.has(name) && !existsSync(join(workspace.root, stateFile(name)));
  const add = (name: string, from: string, pins: StatePin[]): void => {
    const content = toYaml(stateRecord(staged, from, pins));
    added.set(name, { path: stateFile(name), content, replaces: null });
    for (const pin of pins) placed.set(keyOf(pin), { ...staged.states.pin(pin), name });
  };
  const settle = (pin: StatePin): void => {
    for (const name of namesFor(pin)) {
      const held = heldAs(workspace, { ...pin, name });
      if (held) placed.set(keyOf(pin), held);
      else if (isFree(name) && !wanted.has(name)) add(name, pin.name, [pin]);
      else continue;
      if (!held) note(`A different state is called "${pin.name}", so the bundle's is called "${name}".`);
      return;
    }
  };

  for (const [name, pins] of wanted) {
    if (isFree(name)) add(name, name, pins);
    else pins.forEach(settle);
  }
  return {
    repin: (pin) => placed.get(keyOf(pin)) ?? pin,
    added: [...added.keys()],
    writes: [...added.values()],
    objects: [...wanted.values()].flat().flatMap((pin) => objectsOfPin(staged, pin)),
  };
}

const keyOf = ({ name, digest }: StatePin): string => `${name}@${digest}`;

function* namesFor({ name, digest }: StatePin): Generator<string> {
  const marked = `${name.slice(0, 64)}-${digest.slice(0, 8)}`;
  yield* [name, marked];
  for (let number = 2; ; number++) yield `${marked}-${number}`;
}

function heldAs({ states }: Workspace, pin: StatePin): StatePin | undefined {
  try {
    return states.pin(pin);
  } catch {
    return undefined;
  }
}
