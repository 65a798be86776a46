import { z } from 'zod';
import { TaskId } from '../names.ts';
import { StateRef } from '../state.ts';
import { Task, TaskDetails } from '../task.ts';
import { forAnyone } from './operation.ts';

const Which = z.object({ task: TaskId });
const Details = TaskDetails.omit({ author: true }).partial();

/** An agent may change a task that it made, until a person edits it. */
export const draft = {
  create: forAnyone.input(Which.extend({ state: StateRef, details: Details.optional() })).output(Task),
  /** Whether the task is still the caller's own. */
  isOwn: forAnyone.input(Which).output(z.boolean()),
  /** Makes the change that one of the caller's proposals holds. `forbidden` unless the task is its own. */
  apply: forAnyone.input(Which.extend({ proposal: z.string() })).output(Task),
  /** These three are `forbidden` in the same way. */
  describe: forAnyone.input(Which.extend({ details: Details })).output(Task),
  restore: forAnyone.input(Which.extend({ revision: z.string() })).output(Task),
  discard: forAnyone.input(Which).output(z.void()),
};
