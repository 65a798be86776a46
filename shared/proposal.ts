import { z } from 'zod';
import { Actor } from './actor.ts';
import type { Task } from './task.ts';

export const ProposedFile = z.object({
  name: z.string(),
  /** Null removes the file. */
  text: z.string().nullable(),
  /** The hash of the file that its author saw, or null if there was none. */
  replaces: z.string().nullable(),
  /** The file's text before, so that the change can still be shown once it is decided. */
  before: z.string(),
});
export type ProposedFile = z.infer<typeof ProposedFile>;

/** A change to a task that waits for the expert, or that the expert has decided. */
export const Proposal = z.object({
  id: z.string().regex(/^\w+$/),
  at: z.string(),
  by: Actor,
  reason: z.string(),
  /** The digest of the task that it was written for. */
  digest: z.string(),
  files: z.array(ProposedFile),
  /** `edited` is accepted with the expert's edits, which `files` then holds. */
  status: z.enum(['pending', 'accepted', 'edited', 'rejected']),
});
export type Proposal = z.infer<typeof Proposal>;

/** The files that have changed since a pending proposal was written. With any, it is stale. */
export function staleFiles({ status, files }: Proposal, task: Pick<Task, 'files'>): string[] {
  if (status !== 'pending') return [];
  return files
    .filter(({ name, replaces }) => replaces !== (task.files[name]?.hash ?? null))
    .map(({ name }) => name);
}
