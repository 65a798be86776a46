import { z } from 'zod';
import { sample } from './format.ts';

const texts = z.array(z.string()).min(1);

/** What a span, a cell or a field of an output must be. */
export const Must = z.discriminatedUnion('be', [
  z.object({ be: z.literal('exact') }),
  z.object({ be: z.literal('any-order') }),
  /** Beside its label. */
  z.object({ be: z.literal('number'), tolerance: z.number().min(0) }),
  z.object({ be: z.literal('one-of'), values: texts }),
  z.object({ be: z.literal('anything-but'), values: texts }),
  z.object({ be: z.literal('at-least'), items: texts }),
  z.object({ be: z.literal('pattern'), pattern: z.string().min(1) }),
  z.object({ be: z.literal('free') }),
]);
export type Must = z.infer<typeof Must>;

export function describeMust(must: Must): string {
  const quoted = (texts: string[]): string => sample(texts.map((text) => `“${text}”`));
  switch (must.be) {
    case 'number':
      return `A number, within ${must.tolerance}`;
    case 'one-of':
      return `One of ${quoted(must.values)}`;
    case 'anything-but':
      return `Anything but ${quoted(must.values)}`;
    case 'at-least':
      return `Mentions ${quoted(must.items)}`;
    case 'pattern':
      return `Matches ${must.pattern}`;
    default:
      return { exact: 'Exact', 'any-order': 'In any order', free: 'Free' }[must.be];
  }
}

/** A draft also says this in the docstring of the check. */
export const ONE_WORDING = 'only the solution’s own wording passes';
/** The cause of the warning that such a check gets. */
export const ONE_WORDING_CAUSE = 'one-wording';

/** Offsets into an output's text. */
export const Span = z.object({ start: z.int().min(0), end: z.int().min(0) });
export type Span = z.infer<typeof Span>;

export const holds = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

/** A rule in force on one output. */
export const AppliedRule = z.object({
  id: z.string(),
  /** What it is about, in words, such as `the column "note"`. */
  subject: z.string(),
  spans: z.array(Span),
  must: Must,
  origin: z.enum(['expert', 'instruction', 'example']),
  /** The instruction's words, or the example, that it was drawn from. */
  because: z.string().optional(),
  /** How many other outputs the expert set it for. */
  sharedWith: z.int(),
});
export type AppliedRule = z.infer<typeof AppliedRule>;

/** A text that the solution writes or edits, or its final answer, with "\n" line ends and no BOM. */
export const Output = z.object({
  place: z.string(),
  text: z.string(),
  /** How it is compared where no rule applies, in words, such as "CSV, by column and value". */
  comparison: z.string(),
  rules: z.array(AppliedRule),
  /** How many other outputs a rule can be shared with. */
  alike: z.int(),
  /** Set where prose cannot be graded fairly: why, and words for the instruction that would mend that. */
  advice: z.object({ problem: z.string(), format: z.string() }).optional(),
});
export type Output = z.infer<typeof Output>;
