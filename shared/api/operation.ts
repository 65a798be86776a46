import { eventIterator, oc } from '@orpc/contract';
import type { z } from 'zod';
import type { Actor } from '../actor.ts';
import { Progress } from '../job.ts';

export interface OperationMeta {
  callers: readonly Actor['kind'][];
}

/** Reads, or acts only inside a sandbox. */
export const forAnyone = oc.$meta<OperationMeta>({ callers: ['person', 'agent'] });

/** Changes the workspace, or reaches outside it. An agent proposes instead. */
export const forPeople = oc.$meta<OperationMeta>({ callers: ['person'] });

/** The output of a long operation: progress, then a result. Its call's signal cancels it. */
export const jobOf = <Result extends z.ZodType>(result: Result) => eventIterator(Progress, result);
