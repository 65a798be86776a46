import { z } from 'zod';
import { ServerVersion } from './sandbox.ts';

export const GateStatus = z.enum(['pass', 'warn', 'fail', 'skipped']);
export type GateStatus = z.infer<typeof GateStatus>;

export const GateResult = z.object({
  name: z.string(),
  status: GateStatus,
  /** One sentence: what was proven, what went wrong, or why the gate could not run. */
  message: z.string(),
  evidence: z.array(z.string()),
});
export type GateResult = z.infer<typeof GateResult>;

export const Report = z.object({
  digest: z.string(),
  validatedAt: z.string(),
  valid: z.boolean(),
  gates: z.array(GateResult),
  /** How many times the verifier really ran. */
  verdicts: z.int(),
  mutants: z.object({ total: z.int(), rejected: z.int(), survived: z.int(), waived: z.int() }),
  servers: z.array(ServerVersion),
  python: z.string().optional(),
  confinement: z.string(),
});
export type Report = z.infer<typeof Report>;
