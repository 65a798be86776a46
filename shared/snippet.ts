import { z } from 'zod';

/** A Python function or class. */
export const Definition = z.object({ name: z.string(), code: z.string() });
export type Definition = z.infer<typeof Definition>;

/** A check to start from. A verifier holds only the helpers that it uses, so a snippet brings its own. */
export const Snippet = z.object({
  name: z.string(),
  description: z.string(),
  body: z.string(),
  helpers: z.array(Definition),
  /** Whole lines. */
  imports: z.array(z.string()),
});
export type Snippet = z.infer<typeof Snippet>;
