import { z } from 'zod';

/** In dollars for a million tokens. */
export const Price = z.object({
  input: z.number().min(0),
  output: z.number().min(0),
  /** For input that the endpoint had cached, if that is cheaper. */
  cached: z.number().min(0).optional(),
});
export type Price = z.infer<typeof Price>;

/** What an agent may spend on one request of the expert's. A limit that is left out does not apply. */
export const Budget = z.object({
  turns: z.int().positive(),
  tokens: z.int().positive().optional(),
  dollars: z.number().positive().optional(),
});
export type Budget = z.infer<typeof Budget>;
