import type { Actor } from '#shared/actor.ts';
import type { InlineDiff } from '#shared/diff.ts';
import { TaskwrightError } from '#shared/errors.ts';
import { slugify } from '#shared/names.ts';
import type { StateChange } from '#shared/proposal.ts';
import type { StatePin } from '#shared/state.ts';
import { showChanges } from '../environments/show-changes.ts';
import { quietJob } from '../support/job.ts';
import type { States } from '../workspace/states.ts';

const CHANGES_SHOWN = 200;
/** Leaves room in a state's name for a number. */
const NAME_LENGTH = 74;

export function describeStateChange(states: States, from: StatePin, diff: InlineDiff): StateChange {
  using loan = states.lend(from, diff);
  if (loan.pin.digest === from.digest)
    throw new TaskwrightError('bad-input', 'The change to the state changes nothing. Leave it out.');
  // An empty loan has a layer of its own, which keeps the new content out of the workspace.
  using before = states.lend(from, Object.fromEntries(Object.keys(diff).map((part) => [part, []])));
  return { from, diff, changes: showChanges(states.snapshot(before.pin), diff, { most: CHANGES_SHOWN }) };
}

/** Stores a changed state as the task's own, so that the state that other tasks share never moves. */
export async function storeOwnState(
  states: States,
  task: string,
  { from, diff }: StateChange,
  by: Actor,
): Promise<StatePin> {
  const mark = `, changed for the task ${task}`;
  const { states: stored, problems } = states.list();
  const own = stored.filter(({ versions }) => versions[0]?.source.endsWith(mark)).map(({ name }) => name);
  const taken = [...stored.map(({ name }) => name), ...problems.map(({ subject }) => subject)];
  const base = `${from.name}-${slugify(task)}`.slice(0, NAME_LENGTH).replace(/[-._]+$/, '');
  let name = own.includes(from.name) ? from.name : base;
  for (let number = 2; taken.includes(name) && !own.includes(name); number++) name = `${base}-${number}`;

  using loan = states.lend(from, diff);
  const provenance = {
    source: `state:${from.name}@${from.version}${mark}`,
    capturedBy: by.name,
    licence: states.get(from).licence,
  };
  const { state } = await states.add(name, states.snapshot(loan.pin), provenance, quietJob());
  return states.pin(state);
}
