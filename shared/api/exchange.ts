import { z } from 'zod';
import { count } from '../format.ts';
import { PartialScores } from '../grading.ts';
import { TaskId } from '../names.ts';
import { forPeople, jobOf } from './operation.ts';

export const FormatInfo = z.object({
  name: z.string(),
  label: z.string(),
  about: z.string(),
  /** What trials become in it, such as "ATIF trajectories", if they can be asked for. */
  trials: z.string().optional(),
});
export type FormatInfo = z.infer<typeof FormatInfo>;

/** `now` is what the check does in the harness, with nothing done or with the solution. */
export const Flip = z.object({
  check: z.string(),
  on: z.enum(['untouched', 'solved']),
  now: z.enum(['pass', 'fail']),
});
export type Flip = z.infer<typeof Flip>;

/** What came of running an export from the files that were written. */
export const ExportCheck = z.object({
  /** `warn`: the verdicts hold, but a check has flipped. */
  status: z.enum(['pass', 'warn', 'fail', 'skipped']),
  message: z.string(),
  /** Each check that the harness's set-up turns, by altering the state. */
  flipped: z.array(Flip).optional(),
});
export type ExportCheck = z.infer<typeof ExportCheck>;

export const Exported = z.object({
  id: z.string(),
  /** The task's folder as written, or the archive that holds it. */
  path: z.string(),
  /** Where its state was written. */
  statePath: z.string().optional(),
  /** How to run it in the target harness. */
  command: z.string(),
  check: ExportCheck,
});
export type Exported = z.infer<typeof Exported>;

export const ExportOutcome = z.object({
  out: z.string(),
  exported: z.array(Exported),
  /** Each trial that was written, and where. */
  trials: z.array(z.object({ task: z.string(), trial: z.string(), path: z.string() })),
  /** Of those trials, where checks are weighted. */
  score: PartialScores.optional(),
  /** Whatever was left out or written differently. */
  notes: z.array(z.string()),
});
export type ExportOutcome = z.infer<typeof ExportOutcome>;

/** `source` is where it lay in what was imported. */
const Arrival = z.object({ id: z.string(), source: z.string() });

export const ImportOutcome = z.object({
  imported: z.array(
    Arrival.extend({
      kind: z.enum(['task', 'trial', 'review']),
      /** What a task still needs before it can be validated. */
      lacks: z.array(z.string()).default([]),
    }),
  ),
  skipped: z.array(Arrival.extend({ reason: z.string() })),
  /** The names of the states that were added, or got a new version. */
  states: z.array(z.string()),
  notes: z.array(z.string()),
});
export type ImportOutcome = z.infer<typeof ImportOutcome>;

export function summariseImport({ imported, skipped, states }: ImportOutcome): string {
  const kinds = [...imported.map(({ kind }) => kind), ...states.map(() => 'state')];
  const totals = [...new Set(kinds)].map((kind) => count(kinds.filter((each) => each === kind).length, kind));
  return `Imported ${totals.join(', ') || 'nothing'}${skipped.length > 0 ? `, and skipped ${skipped.length}` : ''}.`;
}

export const exchange = {
  formats: forPeople.output(z.array(FormatInfo)),
  /** Refuses them all if any task is not valid, unless `draft` is set. */
  export: forPeople
    .input(
      z.object({
        tasks: z.array(TaskId),
        format: z.string(),
        out: z.string().min(1),
        draft: z.boolean().default(false),
        /** Also writes their trials. */
        trials: z.boolean().default(false),
      }),
    )
    .output(jobOf(ExportOutcome)),
  /** Refuses a bad bundle before a workspace is made for it. */
  checkBundle: forPeople.input(z.object({ path: z.string().min(1) })),
  /** Tells from the path what it is: tasks or results of MCPMark's, a bundle, or a review. */
  import: forPeople
    .input(
      z.object({
        /** Several are taken in their order. */
        path: z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]),
        /** Fetches published states. Nothing else uses the network. */
        download: z.boolean().default(false),
        /** Lets a task take the place of a different one with its id, which is kept as a revision. */
        replace: z.boolean().default(false),
      }),
    )
    .output(jobOf(ImportOutcome)),
};
