import { z } from 'zod';
import { Actor } from './actor.ts';
import { InlineDiff } from './diff.ts';
import { MoveName } from './move.ts';
import { Report } from './report.ts';
import { StatePin } from './state.ts';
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

export const StateChange = z.object({
  /** The state that the diff applies to. */
  from: StatePin,
  diff: InlineDiff,
  /** For the expert to read. `patch` is the start of a unified diff, without its header. */
  changes: z.array(z.object({ summary: z.string(), patch: z.string().optional() })),
});
export type StateChange = z.infer<typeof StateChange>;

/** A change to a task that waits for the expert, or that the expert has decided. */
export const Proposal = z.object({
  id: z.string().regex(/^\w+$/),
  at: z.string(),
  by: Actor,
  reason: z.string(),
  /** The digest of the task that it was written for. */
  digest: z.string(),
  files: z.array(ProposedFile),
  state: StateChange.optional(),
  /** Makes it a candidate. Pending candidates for one digest are alternatives: accepting one rejects the rest. */
  move: MoveName.optional(),
  /** The validation of the task as the proposal would leave it. Every candidate has one. */
  report: Report.optional(),
  /** What else goes with the change, such as an example that no longer fits. */
  notes: z.array(z.string()).optional(),
  /** `edited` is accepted with the expert's edits, which `files` then holds. */
  status: z.enum(['pending', 'accepted', 'edited', 'rejected']),
});
export type Proposal = z.infer<typeof Proposal>;

/** The files that have changed since a pending proposal was written. With any, it is stale. */
export function staleFiles(
  { status, files, state }: Proposal,
  task: Pick<Task, 'files' | 'state'>,
): string[] {
  if (status !== 'pending') return [];
  const stale = files.filter(({ name, replaces }) => replaces !== (task.files[name]?.hash ?? null));
  const moved = state && state.from.digest !== task.state?.digest;
  return [...stale.map(({ name }) => name), ...(moved ? ['the state'] : [])];
}
