import { z } from 'zod';

/** Who made a call or a change. */
export const Actor = z.object({ kind: z.enum(['person', 'agent']), name: z.string() });
export type Actor = z.infer<typeof Actor>;
