import { z } from 'zod';
import { TaskId } from '../names.ts';
import { Must, Output, Span } from '../rule.ts';
import { forAnyone, forPeople, jobOf } from './operation.ts';

const Which = z.object({ task: TaskId });

/** A change to the rules redrafts the verifier, if it has drafted checks. Each returns the outputs. */
export const rule = {
  outputs: forAnyone.input(Which).output(jobOf(z.array(Output))),
  /** The selection is widened to the cell, field or lines that it lies in. */
  set: forPeople
    .input(
      Which.extend({
        place: z.string(),
        /** To change a rule, name it: no span need cover the same part. */
        selection: z.union([Span, z.object({ rule: z.string() })]),
        must: Must,
        /** `column` is the same cell or field of every row or record. */
        reach: z.enum(['selection', 'column']).default('selection'),
        /** Also for the outputs that are like this one. */
        alike: z.boolean().default(false),
      }),
    )
    .output(jobOf(z.array(Output))),
  /** Takes back one of the expert's rules. A proposed one is overruled by setting `exact`. */
  remove: forPeople.input(Which.extend({ id: z.string() })).output(jobOf(z.array(Output))),
};
