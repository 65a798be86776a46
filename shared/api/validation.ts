import { z } from 'zod';
import { Step } from '../calls.ts';
import { Label } from '../example.ts';
import { TaskId } from '../names.ts';
import { Overlay } from '../overlay.ts';
import { Report } from '../report.ts';
import { Task } from '../task.ts';
import { FaultRef, Waiver } from '../waiver.ts';
import { forAnyone, forPeople, jobOf } from './operation.ts';

const Which = z.object({ task: TaskId });

const NotRun = z.object({ id: z.string(), reason: z.string() });
export type NotRun = z.infer<typeof NotRun>;

export const validation = {
  /** Runs every gate, and keeps each report beside its task. */
  run: forAnyone
    .input(
      z.object({
        tasks: z.array(TaskId),
        /** A fresh sandbox and a cold Python for every verdict. Slow, and must give the same report. */
        plain: z.boolean().default(false),
        /** A task that was valid on this machine is not validated again, unless something has changed. */
        reuse: z.boolean().default(false),
        /** A task that needs something that this machine lacks is listed in `notRun`, and stops no other. */
        keepGoing: z.boolean().default(false),
      }),
    )
    .output(
      jobOf(
        z.object({
          tasks: z.array(Report.extend({ id: z.string(), reused: z.boolean() })),
          notRun: z.array(NotRun).optional(),
        }),
      ),
    ),
  /** Runs every gate on the task as it would be. Keeps nothing. */
  try: forAnyone.input(Which.extend({ asIf: Overlay })).output(jobOf(Report)),
};

export const example = {
  /** The file is named after the note. To remove an example, remove its file. */
  add: forPeople
    .input(
      Which.extend({
        label: Label,
        note: z.string().trim().min(1),
        from: z.union([
          z.object({ calls: z.array(Step) }),
          z.object({ sandbox: z.string(), answer: z.string().optional() }),
          z.object({ witness: z.string() }),
        ]),
      }),
    )
    .output(jobOf(Task)),
};

export const waiver = {
  /** The fault must be in the task's latest report. */
  add: forPeople.input(Which.extend({ fault: FaultRef, reason: Waiver.shape.reason })).output(Task),
  remove: forPeople.input(Which.extend({ fault: FaultRef })).output(Task),
};
