import type { Behaviour, Gave } from '#shared/behaviour.ts';
import { TaskwrightError } from '#shared/errors.ts';
import type { Demonstration } from '../../../../../verifiers/demonstration.ts';
import { Database } from '../../database.ts';
import { idOf, type Recorded, readBehaviours } from './file.ts';
import { planBehaviours } from './plan.ts';
import { presentBehaviour } from './present.ts';

export function recordedIn({ task, initial }: Demonstration): Recorded {
  if (Object.values(initial.parts).some((part) => part instanceof Database))
    return readBehaviours(task.files);
  throw new TaskwrightError(
    'bad-input',
    `Behaviour checks are for databases, and the state of "${task.id}" holds none.`,
  );
}

/** Refuses one of which no check can be made. */
export async function tryBehaviour(shown: Demonstration, behaviour: Behaviour): Promise<Gave> {
  const planned = await planBehaviours(
    shown,
    { behaviours: [behaviour], dismissed: [] },
    { proposing: false },
  );
  const [{ gave, problem } = {}] = planned.map(presentBehaviour);
  if (!gave) throw new TaskwrightError('bad-input', String(problem));
  return gave;
}

/** It takes the place of the one that it `replaces`, and of one that runs the same. */
export async function withBehaviour(
  shown: Demonstration,
  behaviour: Behaviour,
  replaces?: string,
): Promise<Recorded> {
  const { behaviours, dismissed, text } = recordedIn(shown);
  await tryBehaviour(shown, behaviour);
  const isOld = (each: Behaviour): boolean => [idOf(behaviour), replaces].includes(idOf(each));
  const at = behaviours.findIndex(isOld);
  const others = behaviours.filter((each) => !isOld(each));
  return { behaviours: others.toSpliced(at < 0 ? others.length : at, 0, behaviour), dismissed, text };
}

export async function withoutBehaviour(shown: Demonstration, id: string): Promise<Recorded> {
  const { behaviours, dismissed, text } = recordedIn(shown);
  const others = behaviours.filter((each) => idOf(each) !== id);
  if (others.length < behaviours.length) return { behaviours: others, dismissed, text };
  const proposed = await planBehaviours(shown, { behaviours: [], dismissed });
  if (proposed.some((each) => each.id === id || each.subject === id))
    return { behaviours, dismissed: [...dismissed, id], text };
  throw new TaskwrightError(
    'not-found',
    `The task "${shown.task.id}" has no behaviour "${id}". "taskwright behaviour list ${shown.task.id}" gives their ids.`,
  );
}
