import { z } from 'zod';

/** A way to evolve a task. Each has a file in `templates/prompts/moves/`. */
export const MoveName = z.enum([
  'remove-hand-holding',
  'hide-information',
  'add-dependency',
  'widen-operations',
  'add-exception',
  'add-distractors',
  'enlarge-input',
  'reword',
  'make-easier',
]);
export type MoveName = z.infer<typeof MoveName>;

export const Move = z.object({
  name: MoveName,
  title: z.string(),
  /** One sentence. */
  summary: z.string(),
  /** How to make the move by hand. The agent is held to the same list. */
  checklist: z.array(z.string()),
});
export type Move = z.infer<typeof Move>;

/** How many candidates the agent offers at once. */
export const MOST_CANDIDATES = 3;
