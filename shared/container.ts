import { z } from 'zod';

export const RunningContainer = z.object({
  id: z.string(),
  name: z.string(),
  image: z.string(),
  /** In the engine's words, such as "Up 2 hours". */
  status: z.string(),
  /** Whether its image, command or ports suggest that it runs PostgreSQL. */
  postgres: z.boolean(),
  /** Where its volumes are, and so most likely its data. */
  mounts: z.array(z.string()),
});
export type RunningContainer = z.infer<typeof RunningContainer>;

/** Starts every source that is in a container. */
export const CONTAINER_SCHEME = 'docker:';
