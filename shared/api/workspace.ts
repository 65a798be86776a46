import { z } from 'zod';
import { forPeople } from './operation.ts';

const WorkspaceInfo = z.object({ path: z.string(), name: z.string() });

export const SHARDS = { usual: 4, most: 256 };

/** `added` is false if the file was there already. */
const Workflow = z.object({ path: z.string(), added: z.boolean() });
export type Workflow = z.infer<typeof Workflow>;

export const workspace = {
  current: forPeople.output(
    z.object({
      /** Null until one is opened, as on the first start. */
      workspace: WorkspaceInfo.nullable(),
      /** The last opened first. One is `missing` if it was moved or deleted, or its disk is not there. */
      recent: z.array(WorkspaceInfo.extend({ missing: z.boolean() })),
      /** A free folder to offer for a new workspace. */
      suggestedPath: z.string(),
    }),
  ),
  open: forPeople.input(z.object({ path: z.string().min(1) })).output(WorkspaceInfo),
  /** Takes a workspace off the recent ones. Its files stay. */
  forget: forPeople.input(z.object({ path: z.string() })).output(z.void()),
  /** Makes a workspace and opens it. */
  create: forPeople
    .input(z.object({ path: z.string().min(1), starter: z.boolean().default(false) }))
    .output(WorkspaceInfo),
  /** Adds a GitHub Actions workflow that validates the workspace. It never replaces one. */
  addWorkflow: forPeople
    .input(z.object({ shards: z.int().min(1).max(SHARDS.most).default(SHARDS.usual) }))
    .output(Workflow),
};
