import { z } from 'zod';

/** Where a state can be captured from, or restored to. */
export const Location = z.object({
  label: z.string(),
  description: z.string(),
  /** What a dialog browses for. Without it, the location is an address, which may hold a password. */
  pick: z
    .enum(['folder', 'archive', 'dump', 'file', 'container folder', 'container database', 'server'])
    .optional(),
  /** It is a new file, which gets this name in a folder that was browsed for. */
  file: z.string().optional(),
  example: z.string().optional(),
  /** A regular expression that tells it from the others. It matches the part that is no name, such as ".zip". */
  mark: z.string().optional(),
});
export type Location = z.infer<typeof Location>;

/** The tool that takes statements in the system's own language. */
const Console = z.object({ tool: z.string(), argument: z.string(), language: z.string() });
export type Console = z.infer<typeof Console>;

export const Shape = z.enum(['files', 'tables', 'records']);
export type Shape = z.infer<typeof Shape>;

/** What an environment has and cannot do, so that nothing else needs to know its kind. */
export const Traits = z.object({
  label: z.string(),
  /** What `items` counts in its states. */
  item: z.string(),
  sources: z.array(Location),
  destinations: z.array(Location),
  /** Only where a state can be published, into the user's own account. */
  publishTo: Location.optional(),
  /** Whether edits in the tree can be turned into calls. */
  editable: z.boolean(),
  /** Its states never change, so that there is nothing to diff: what a solver did is told by its steps. */
  diffless: z.boolean().optional(),
  /** Each state names its own servers, so that no machine has others. */
  ownServers: z.boolean().optional(),
  /** The export format to offer first, where that is not the usual one. */
  format: z.string().optional(),
  console: Console.optional(),
});
export type Traits = z.infer<typeof Traits>;

export const EnvironmentInfo = Traits.extend({ kind: z.string() });
export type EnvironmentInfo = z.infer<typeof EnvironmentInfo>;
