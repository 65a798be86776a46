import { z } from 'zod';

/** Names a fault by what it is and where, and so outlives a new recording. */
export const FaultRef = z.object({ gate: z.string(), cause: z.string(), place: z.string() });
export type FaultRef = z.infer<typeof FaultRef>;

/** Dismisses a group of survivors or a warning. */
export const Waiver = FaultRef.extend({
  reason: z.string().trim().min(1, 'Say why this does not matter.'),
  by: z.string().optional(),
  at: z.string().optional(),
  /** For a warning, the fingerprint of its evidence. If the evidence changes, the warning returns. */
  evidence: z.string().optional(),
});
export type Waiver = z.infer<typeof Waiver>;

export const isSameFault = (a: FaultRef, b: FaultRef): boolean =>
  a.gate === b.gate && a.cause === b.cause && a.place === b.place;
