import { z } from 'zod';
import { Hash, StatePin } from './state.ts';
import { Verdict } from './verdict.ts';

/** What a workspace asks of an approval. It is kept under `review` in `taskwright.yaml`. */
export const ReviewPolicy = z.strictObject({
  approvals: z.int().min(1).default(1),
  excludeAuthor: z.boolean().default(false),
  /** Someone must have reached the expected result independently. */
  requireConfirmation: z.boolean().default(false),
});
export type ReviewPolicy = z.infer<typeof ReviewPolicy>;

/** What no gate can prove. */
export const CHECKLIST = {
  clear: 'The instruction has one reading, and says all that is checked.',
  right: 'The solution does what the instruction asks.',
  fair: 'Another honest solution would pass.',
  waivers: 'Each waiver and free part is harmless.',
  clean: 'The state holds nothing private, and does not give the answer away.',
} as const;

export const Decision = z.enum(['approve', 'request-changes']);
export type Decision = z.infer<typeof Decision>;

/** About one line, from 1, of one of the task's files. */
export const NewComment = z.object({
  file: z.string(),
  line: z.int().positive(),
  text: z.string().trim().min(1),
});
export type NewComment = z.infer<typeof NewComment>;

/** One person's decision on one digest. It is never edited: a later review takes its place. */
export const Review = z.object({
  id: z.string().regex(/^[\w-]+$/),
  reviewer: z.string().trim().min(1),
  at: z.iso.datetime(),
  digest: Hash,
  decision: Decision,
  note: z.string().optional(),
  /** The keys of the checklist's items that were ticked. */
  checked: z.array(z.string()).default([]),
  /** `quote` is the line as the reviewer saw it. */
  comments: z.array(NewComment.extend({ quote: z.string() })).default([]),
  /** What the reviewer saw: the state, and the hash of each file. */
  state: StatePin.optional(),
  files: z.record(z.string(), Hash).default({}),
});
export type Review = z.infer<typeof Review>;

/** A review that is not sent yet, and where the reviewer is in it. It stays on their machine. */
export const ReviewDraft = Review.pick({ checked: true, comments: true }).extend({
  /** There is no way back from `page`, which gives the solution away. */
  step: z.enum(['offer', 'blind', 'page']),
  tab: z.enum(['summary', 'verifier', 'break']),
  /** The verifier, or one of its side files. */
  file: z.string(),
  /** The task as the reviewer has read it. */
  read: Review.pick({ digest: true, files: true }).optional(),
  note: z.string(),
  /** The final answer that goes with their sandbox. */
  answer: z.string(),
});
export type ReviewDraft = z.infer<typeof ReviewDraft>;

/** A comment, where it applies in the file as it is now. */
export const PlacedComment = Review.pick({ reviewer: true, at: true }).extend({
  file: z.string(),
  /** If its line has been rewritten or removed, the nearest one. */
  line: z.int(),
  quote: z.string(),
  text: z.string(),
  outdated: z.boolean(),
});
export type PlacedComment = z.infer<typeof PlacedComment>;

/** Someone who reached the expected result without seeing the solution. */
export const Confirmation = z.object({ how: z.enum(['trial', 'blind']), by: z.string(), trial: z.string() });
export type Confirmation = z.infer<typeof Confirmation>;

/** How far a task is from approved. */
export const Standing = z.object({
  /** Those whose latest review is of the task as it is now. */
  approvedBy: z.array(z.string()),
  changesRequestedBy: z.array(z.string()),
  approvalsNeeded: z.int(),
  /** What stands in the way, in sentences. None for an approved task. */
  obstacles: z.array(z.string()),
});
export type Standing = z.infer<typeof Standing>;

/** `patch` is the start of a unified diff, without its header. */
const Shown = z.object({ summary: z.string(), patch: z.string().optional() });

/** What a task's review page shows one reviewer, beyond the task itself. Needs no sandbox. */
export const Dossier = z.object({
  standing: Standing,
  /** With none, the expected result is unconfirmed. */
  confirmations: z.array(Confirmation),
  /** Independent tries at this instruction and state that did not pass. */
  failedAttempts: z.int(),
  /** Those that count for nothing until `trial.regrade` has judged them with the verifier as it is now. */
  ungradedAttempts: z.int(),
  /** Why this reviewer may not approve it now. */
  cannotApprove: z.string().optional(),
  /** Why this reviewer cannot solve it blind. */
  cannotSolveBlind: z.string().optional(),
  /** This reviewer's own blind try, if they have made one. */
  blind: z.object({ trial: z.string(), verdict: Verdict }).optional(),
  /** Since this reviewer's latest review, if there is one. */
  since: z.object({ at: z.string(), changes: z.array(Shown) }).optional(),
});
export type Dossier = z.infer<typeof Dossier>;

/** Something that a solver may do differently, and why. */
export const FreePart = z.object({ place: z.string(), leeway: z.string(), because: z.string().optional() });
export type FreePart = z.infer<typeof FreePart>;

/** What the solution does, and what the verifier leaves open. */
export const SolutionEffect = z.object({
  /** Each kind of change, such as "file moved", with how many there are and the first few. */
  groups: z.array(z.object({ kind: z.string(), count: z.int(), samples: z.array(Shown) })),
  answer: z.string().optional(),
  failedSteps: z.array(z.string()),
  free: z.array(FreePart),
});
export type SolutionEffect = z.infer<typeof SolutionEffect>;
