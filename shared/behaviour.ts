import { z } from 'zod';

// YAML reads a bare 7 as a number.
const scalar = z.union([z.string(), z.number(), z.boolean()], 'must be one value').transform(String);
const text = z
  .string('must be text')
  .trim()
  .min(1, 'must not be blank')
  .refine((value) => !value.includes('\0'), 'must not hold a NUL character');
const name = z.union([text, z.number().transform(String)], 'must be text that is not blank').optional();

/** What this does on the solved state, it must do on a solver's. */
export const Statement = z.strictObject({
  name,
  sql: text,
  role: name.describe('Runs as this role. Without one, as the superuser.'),
  settings: z.record(z.string(), scalar).optional().describe('Session settings, such as app.tenant_id.'),
  setup: text.optional().describe('SQL that the superuser runs first.'),
  watch: z.array(text).optional().describe('Views whose rows must change as they do for the solution.'),
  ordered: z.boolean().optional().describe('The rows must come in the same order.'),
  lenient: z
    .boolean()
    .optional()
    .describe('Any error will do for an error, and wording that the instruction lacks is free.'),
});
export type Statement = z.infer<typeof Statement>;

/** A query that must give the rows that it gave at first, at a lower estimated cost. */
export const Tuning = z.strictObject({
  name,
  sql: text,
  was: text.optional().describe('The query to run on the initial state, if that is another.'),
});
export type Tuning = z.infer<typeof Tuning>;

/** A query that gives, at grading time, the rows that a table or a view must have. */
export const Reference = z.strictObject({ table: text, sql: text });
export type Reference = z.infer<typeof Reference>;

const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

/** The content of `behaviours.yaml`. */
export const Behaviours = z.strictObject({
  statements: listOf(Statement),
  tuning: listOf(Tuning),
  references: listOf(Reference),
  /** Proposals that are not wanted, each by its id or by its subject. */
  dismissed: listOf(scalar),
});
export type Behaviours = z.infer<typeof Behaviours>;

export const Behaviour = z.discriminatedUnion('kind', [
  Statement.extend({ kind: z.literal('statement') }),
  Tuning.extend({ kind: z.literal('tuning') }),
  Reference.extend({ kind: z.literal('reference') }),
]);
export type Behaviour = z.infer<typeof Behaviour>;

/** What a behaviour gave on the solved state, for people to read. */
export const Gave = z.object({
  summary: z.string(),
  /** The first rows of its result, and of each change. */
  grids: z.array(
    z.object({
      title: z.string(),
      columns: z.array(z.string()),
      rows: z.array(z.array(z.string().nullable())),
    }),
  ),
});
export type Gave = z.infer<typeof Gave>;

export const ShownBehaviour = z.object({
  id: z.string(),
  origin: z.enum(['expert', 'proposed']),
  /** What it tests. Those with one subject make one check. */
  subject: z.string(),
  behaviour: Behaviour,
  /** Left out if there is a problem, which says why no check can be made of it. */
  gave: Gave.optional(),
  problem: z.string().optional(),
});
export type ShownBehaviour = z.infer<typeof ShownBehaviour>;

/** What depends on the day on which the task is run. */
export const Dated = z.object({
  subjects: z.array(z.string()),
  /** Those of them that a reference query could check. */
  tables: z.array(z.string()),
  /** For the instruction. */
  sentence: z.string(),
});
export type Dated = z.infer<typeof Dated>;

export const BehaviourList = z.object({
  behaviours: z.array(ShownBehaviour),
  dismissed: z.array(z.string()),
  roles: z.array(z.string()),
  dated: Dated.optional(),
});
export type BehaviourList = z.infer<typeof BehaviourList>;
