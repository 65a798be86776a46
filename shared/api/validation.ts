import { z } from 'zod';
import { TaskId } from '../names.ts';
import { Report } from '../report.ts';
import { forAnyone, jobOf } from './operation.ts';

export const validation = {
  /** Runs every gate, and keeps each report beside its task. */
  run: forAnyone
    .input(z.object({ tasks: z.array(TaskId) }))
    .output(jobOf(z.object({ tasks: z.array(Report.extend({ id: z.string() })) }))),
};
