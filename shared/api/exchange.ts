import { z } from 'zod';
import { TaskId } from '../names.ts';
import { forPeople, jobOf } from './operation.ts';

export const Exported = z.object({
  id: z.string(),
  /** The task's folder, as written. */
  path: z.string(),
  /** Where its state was written. */
  statePath: z.string().optional(),
  /** How to run it in the target harness. */
  command: z.string(),
});
export type Exported = z.infer<typeof Exported>;

export const exchange = {
  /** Refuses them all if any task is not valid, unless `draft` is set. */
  export: forPeople
    .input(
      z.object({
        tasks: z.array(TaskId),
        format: z.string(),
        out: z.string().min(1),
        draft: z.boolean().default(false),
      }),
    )
    .output(jobOf(z.object({ out: z.string(), exported: z.array(Exported) }))),
};
