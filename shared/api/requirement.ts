import { z } from 'zod';
import { TaskId } from '../names.ts';
import { Coverage, RequirementId, RequirementKind } from '../requirement.ts';
import { Task } from '../task.ts';
import { forAnyone, forPeople } from './operation.ts';

const Which = z.object({ task: TaskId, id: RequirementId });

export const requirement = {
  /** `checks` are names that a run has printed. Without them, those of the latest report are taken. */
  list: forAnyone.input(z.object({ task: TaskId, checks: z.array(z.string()).optional() })).output(Coverage),
  setKind: forPeople.input(Which.extend({ kind: RequirementKind })).output(Task),
  /** `at` is an offset in its text. The first part keeps the id. */
  split: forPeople.input(Which.extend({ at: z.int() })).output(Task),
  /** With the one that follows it, whose id is dropped. */
  merge: forPeople.input(Which).output(Task),
  link: forPeople.input(Which.extend({ check: z.string().min(1), linked: z.boolean() })).output(Task),
};
