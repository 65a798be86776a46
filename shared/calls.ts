import { z } from 'zod';
import { Actor } from './actor.ts';
import { referencesTo } from './references.ts';

export const Arguments = z.record(z.string(), z.unknown());
export type Arguments = z.infer<typeof Arguments>;

export const StepName = z.string().regex(/^\w+$/, 'A step\'s name has only letters, digits and "_".');

export const CallStep = z.object({
  tool: z.string().min(1),
  arguments: Arguments,
  purpose: z.string().optional(),
  /** Lets later steps refer to its result, as `{{name.results.0.id}}`. */
  name: StepName.optional(),
});
export type CallStep = z.infer<typeof CallStep>;

const AnswerStep = z.object({ answer: z.string() });
export type AnswerStep = z.infer<typeof AnswerStep>;

/** One step of a solution or an example. Strings may hold references such as `{{root}}`. */
export const Step = z.union([CallStep, AnswerStep]);
export type Step = z.infer<typeof Step>;

export const isCallStep = (step: Step): step is CallStep => 'tool' in step;

export const Tool = z.object({
  name: z.string(),
  description: z.string(),
  inputSchema: z.record(z.string(), z.unknown()),
  readOnly: z.boolean(),
  /** Its schema lists only some of what it takes, and solvers know the rest from the service's API. */
  takesMore: z.boolean().optional(),
});
export type Tool = z.infer<typeof Tool>;

/** A query's rows as data, for the window. Each cell is the database's own text for it. */
export const ResultTable = z.object({
  columns: z.array(z.string()),
  /** The first of `total` rows. */
  rows: z.array(z.array(z.string().nullable())),
  total: z.int(),
});
export type ResultTable = z.infer<typeof ResultTable>;

export const ToolResult = z.object({
  failed: z.boolean(),
  text: z.string(),
  media: z.array(z.object({ mediaType: z.string(), base64: z.string() })),
  /** Never sent to a model. */
  table: ResultTable.optional(),
  /** The requests that a copy of a site had no answer to. The text ends with them too. */
  misses: z.array(z.string()).optional(),
});
export type ToolResult = z.infer<typeof ToolResult>;

/** A call that a sandbox ran. Where the sandbox lives is written as a reference, also in the result. */
export const Call = CallStep.extend({
  id: z.int(),
  actor: Actor,
  readOnly: z.boolean(),
  /** It was made on a live server, where a read is part of a plan. */
  live: z.boolean().optional(),
  result: ToolResult,
  durationMs: z.number(),
});
export type Call = z.infer<typeof Call>;

/** A line for each call of a replay that failed. */
export function describeFailures(calls: readonly Call[]): string[] {
  return calls
    .filter(({ result }) => result.failed)
    .map(({ id, tool, result }) => `Step ${id}, ${tool}, failed: ${result.text}`);
}

/** The steps that would repeat these calls. Calls that failed leave no trace, nor do reads that nothing refers to, unless live. */
export function stepsOf(calls: readonly Call[], { withReads = false, answer = '' } = {}): CallStep[] {
  const steps: CallStep[] = [];
  const isReferredTo = (name: string): boolean =>
    [answer, ...steps.map((step) => JSON.stringify(step.arguments))].some((text) =>
      referencesTo(name).test(text),
    );
  for (const { tool, arguments: args, purpose, name, result, readOnly, live } of calls.toReversed()) {
    if (!result.failed && (withReads || live || !readOnly || (name && isReferredTo(name))))
      steps.push({ tool, arguments: args, ...(purpose && { purpose }), ...(name && { name }) });
  }
  return steps.reverse();
}
