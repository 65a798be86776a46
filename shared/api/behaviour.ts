import { z } from 'zod';
import { Behaviour, BehaviourList, Gave } from '../behaviour.ts';
import { TaskId } from '../names.ts';
import { forAnyone, forPeople, jobOf } from './operation.ts';

const Which = z.object({ task: TaskId });
const Saved = jobOf(z.object({ redrafted: z.boolean(), warnings: z.array(z.string()) }));

/** For a task on a database. A change redrafts the verifier, if it has drafted checks. */
export const behaviour = {
  /** The expert's, and those that a draft proposes, each with what it gives on the solved state. */
  list: forAnyone.input(Which).output(jobOf(BehaviourList)),
  /** Saves nothing. */
  try: forAnyone.input(Which.extend({ behaviour: Behaviour })).output(jobOf(Gave)),
  /** Adding a proposed one keeps it, whatever later drafts propose. `replaces` is the id of one to remove. */
  add: forPeople.input(Which.extend({ behaviour: Behaviour, replaces: z.string().optional() })).output(Saved),
  /** Takes an id, or the subject of some proposals. A proposal that is removed is not made again. */
  remove: forPeople.input(Which.extend({ id: z.string() })).output(Saved),
  /** Brings back the proposals that were removed. */
  restore: forPeople.input(Which).output(Saved),
};
